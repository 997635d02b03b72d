package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds signs in the fields of a dead pattern and its winner that the author means it to lose. */
final class MeantLosses {
  private MeantLosses() {}

  /** Why it looks meant, as a clause; null if nothing says so. */
  static @Nullable String design(PatternEntry dead, PatternEntry winner, RuleContext backend) {
    Instruction own = ownInstruction(dead);
    Instruction other = ownInstruction(winner);
    if (own == null) {
      boolean overlap =
          dead.def().locations().equals(winner.def().locations())
              && dead.result().symbol().equals(winner.result().symbol());
      if (overlap) {
        return "one loop makes both patterns for the same instruction";
      }
      return isSpecialCaseOfLoop(dead, winner, backend)
          ? "a cheaper result takes some of the cases of a loop"
          : null;
    } else if (own.is("isAsmParserOnly")) {
      return "the instruction is for the assembler only";
    } else if (other == null || dead.priority().complexity() != winner.priority().complexity()) {
      return null;
    } else if (isMoreAbstract(other, own)
        && (dead.span().equals(winner.span())
            || (winner.predicates().containsAll(dead.predicates())
                && takesMoreRegisters(other, own, backend)))) {
      return "the winner stands for this instruction until after selection";
    }
    if (winner.predicates().containsAll(dead.predicates())
        && isSpeltAlike(own, other)
        && dead.span().equals(winner.span())) {
      return "one class makes two encodings of one instruction";
    }
    // Without such a difference, a shared pattern is more likely a line that was copied and not
    // adapted.
    boolean differ =
        !operandsOf(own).equals(operandsOf(other))
            || !own.implicitDefs().equals(other.implicitDefs());
    return differ
            && dead.span().equals(winner.span())
            && winner.predicates().containsAll(dead.predicates())
        ? "one class gives its pattern to two instructions that differ in their registers"
        : null;
  }

  private static boolean isSpecialCaseOfLoop(
      PatternEntry dead, PatternEntry winner, RuleContext backend) {
    return dead.def().locations().size() == 1
        && dead.priority().complexity() == winner.priority().complexity()
        && winner.priority().cost() < dead.priority().cost()
        && Siblings.someLive(dead.def(), backend);
  }

  /** Such a pseudo leaves the choice between several real instructions to the allocator. */
  private static boolean takesMoreRegisters(
      Instruction pseudo, Instruction real, RuleContext backend) {
    List<Set<Register>> wide = registersOf(pseudo, backend);
    List<Set<Register>> narrow = registersOf(real, backend);
    return wide.size() == narrow.size()
        && !wide.equals(narrow)
        && IntStream.range(0, wide.size()).allMatch(i -> wide.get(i).containsAll(narrow.get(i)));
  }

  private static List<Set<Register>> registersOf(Instruction instruction, RuleContext backend) {
    return instruction.operands().stream()
        .map(operand -> operand.type().registerClass())
        .filter(Objects::nonNull)
        .map(backend.registers()::registerClass)
        .filter(Objects::nonNull)
        .map(registers -> Set.copyOf(registers.members()))
        .toList();
  }

  private static boolean isSpeltAlike(Instruction one, Instruction other) {
    return one.def().find("AsmString") instanceof StringValue text
        && other.def().find("AsmString") instanceof StringValue same
        && !text.value().isBlank()
        && text.value().equals(same.value())
        && !Objects.equals(one.def().find("TSFlags"), other.def().find("TSFlags"));
  }

  private static boolean isMoreAbstract(Instruction winner, Instruction own) {
    return (isStandIn(winner) && !isStandIn(own)) || (winner.is("isPseudo") && !own.is("isPseudo"));
  }

  private static boolean isStandIn(Instruction instruction) {
    return instruction.is("isPseudo") || instruction.is("isCodeGenOnly");
  }

  private static List<Def> operandsOf(Instruction instruction) {
    return instruction.operands().stream().map(operand -> operand.type().def()).toList();
  }

  private static @Nullable Instruction ownInstruction(PatternEntry entry) {
    return entry.result().symbol() instanceof Instruction own && own.def() == entry.def()
        ? own
        : null;
  }
}
