package dev.tdlens.compiler.isel.global.mir;

import dev.tdlens.compiler.isel.global.mir.GenericTest.Kind;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.record.Def;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether one generic match accepts all that another does. Ranges of constants are left out:
 * both selectors run the same C++ for them, so what SelectionDAG's matcher shows holds here too.
 */
public record GenericCover(Banks banks) {
  /** How the narrow match gets past the wide one, as a clause; null if it does not. */
  public @Nullable String gap(GenericMatch wide, GenericMatch narrow) {
    if (!wide.opcode().equals(narrow.opcode())
        || wide.operands().size() != narrow.operands().size()) {
      return "it matches " + narrow.opcode() + " and the other " + wide.opcode();
    }
    for (GenericTest test : wide.tests()) {
      if (test.kind() != Kind.IMMEDIATE_RANGE && !narrow.tests().contains(test)) {
        return "the other tests more of the " + wide.opcode();
      }
    }
    String gap = null;
    for (int i = 0; gap == null && i < wide.operands().size(); i++) {
      gap = gap(wide.operands().get(i), narrow, i);
    }
    return gap;
  }

  private @Nullable String gap(GenericOperand wide, GenericMatch user, int index) {
    GenericOperand written = user.operands().get(index);
    GenericOperand narrow =
        written.sameAs() != null && wide.sameAs() == null ? written.sameAs() : written;
    String subject =
        written.name() != null
            ? "$" + written.name()
            : index < user.results() ? "the result" : "an operand";
    for (GenericTest test : wide.tests()) {
      if (test.registerClass() != null) {
        if (!isInBank(narrow, user, index, test.registerClass())) {
          return subject + " may be in another register bank than " + test.text();
        }
      } else if (test.kind() != Kind.IMMEDIATE_RANGE
          && test.kind() != Kind.PASSED_TO_CODE
          && !narrow.tests().contains(test)) {
        GenericTest own = narrow.test(test.kind());
        return test.kind() == Kind.TYPE && own != null
            ? subject + " is " + own.text() + " here and " + test.text() + " in the other"
            : "the two test " + subject + " differently there";
      }
    }
    return wide.definedBy() == null || narrow.definedBy() == null
        ? null
        : gap(wide.definedBy(), narrow.definedBy());
  }

  /**
   * An operand whose own bank is not tested is taken to share that of the result if the generic
   * instruction gives both one type, as {@code G_ADD} does.
   */
  private boolean isInBank(
      GenericOperand operand, GenericMatch user, int index, RegisterClass wanted) {
    RegisterClass own = classOf(operand);
    if (own == null && index >= user.results() && user.results() > 0) {
      Def generic = user.instruction();
      Def type = GenericSignature.operand(generic, GenericSignature.INPUTS, index - user.results());
      if (type != null && type == GenericSignature.operand(generic, GenericSignature.RESULTS, 0)) {
        own = classOf(user.operands().get(0));
      }
    }
    return banks.isSingle() || (own != null && banks.agree(own, wanted));
  }

  private static @Nullable RegisterClass classOf(GenericOperand operand) {
    GenericTest bank = operand.test(Kind.BANK);
    return bank == null ? null : bank.registerClass();
  }
}
