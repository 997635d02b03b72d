package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds signs in the fields of a dead pattern and its winner that the author means it to lose. */
final class Twins {
  private Twins() {}

  /** Why it looks meant, as a clause; null if nothing says so. */
  static @Nullable String design(PatternEntry dead, PatternEntry winner) {
    Instruction own = ownInstruction(dead);
    Instruction other = ownInstruction(winner);
    if (own == null) {
      boolean overlap =
          dead.def().locations().equals(winner.def().locations())
              && dead.result().symbol().equals(winner.result().symbol());
      return overlap ? "one loop makes both patterns for the same instruction" : null;
    } else if (own.is("isAsmParserOnly")) {
      return "the instruction is for the assembler only";
    } else if (other == null || dead.priority().complexity() != winner.priority().complexity()) {
      return null;
    } else if (isStandIn(other) && !isStandIn(own) && dead.span().equals(winner.span())) {
      return "the winner stands for this instruction until after selection";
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
