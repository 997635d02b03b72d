package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says how to be rid of a pattern that is never selected, without losing anything else. */
public final class Removals {
  private Removals() {}

  /** What to do, as a clause. Where nothing else depends on the pattern, it is {@code plainly}. */
  public static String advice(PatternEntry entry, String plainly, RuleContext backend) {
    String action =
        LoneDef.of(entry.def(), backend).isEmpty()
            ? "leave this case out of the loop or multiclass that makes it"
            : entry.def().isA("Instruction") ? "empty its Pattern" : plainly;
    return action + inferredFlags(entry, backend).map(flags -> " once " + flags).orElse("");
  }

  /** Adds the fix that deletes a pattern, if it has no name and is a statement of its own. */
  public static Diagnostic offer(
      Diagnostic finding, Def def, String title, boolean safe, RuleContext backend) {
    return LoneDef.of(def, backend)
        .filter(statement -> def.isAnonymous() && !def.isA("Instruction"))
        .flatMap(LoneDef::whole)
        .map(whole -> new Diagnostic.Fix(title, safe, List.of(new Diagnostic.Edit(whole, ""))))
        .map(finding::withFix)
        .orElse(finding);
  }

  /** Names the flags that an instruction owes to a pattern, which count even if it is dead. */
  public static Optional<String> inferredFlags(PatternEntry entry, RuleContext backend) {
    return instructionsIn(entry.result())
        .flatMap(instruction -> inferredFlags(instruction, entry.def(), backend).stream())
        .findFirst();
  }

  private static Optional<String> inferredFlags(
      Instruction instruction, Def pattern, RuleContext backend) {
    InstructionFlags flags = backend.flagsOf(instruction);
    Def def = instruction.def();
    List<String> owed =
        Stream.of(
                flags.mayLoad() && !def.isSet("mayLoad") ? "mayLoad = 1" : "",
                flags.mayStore() && !def.isSet("mayStore") ? "mayStore = 1" : "",
                !flags.hasSideEffects() && !def.isSet("hasSideEffects") ? "hasSideEffects = 0" : "")
            .filter(setting -> !setting.isEmpty())
            .toList();
    return flags.inferredFrom() != pattern || owed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "'%s' sets %s, which LLVM infers from this pattern"
                .formatted(def.label(), String.join(" and ", owed)));
  }

  private static Stream<Instruction> instructionsIn(PatternNode result) {
    return Stream.concat(
        result.symbol() instanceof Instruction own ? Stream.of(own) : Stream.of(),
        result.children().stream().flatMap(Removals::instructionsIn));
  }
}
