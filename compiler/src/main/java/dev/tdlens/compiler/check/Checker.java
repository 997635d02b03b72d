package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.rule.BackendRule;
import dev.tdlens.compiler.check.rule.EntryRule;
import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.InstructionRule;
import dev.tdlens.compiler.check.rule.Processors;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FieldException;
import dev.tdlens.compiler.source.Program;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs all rules on one root, again and again. An edit costs a look-up for each entry of the roots
 * that it changed, plus the judging of the new ones. One thread at a time may use it.
 */
public final class Checker {
  /**
   * What the rules found.
   *
   * @param judged how many entries and instructions could not be answered from earlier checks
   */
  public record Result(List<Diagnostic> diagnostics, DeadEntries dead, int judged) {}

  private final Map<String, Verdicts<PatternEntry>> byRoot = new HashMap<>();
  private Verdicts<Def> byInstruction = new Verdicts<>();
  private final IdentityHashMap<Instruction, InstructionFlags> flagsRead = new IdentityHashMap<>();
  private List<EntryRule> entryRules = List.of();
  private List<InstructionRule> instructionRules = List.of();
  private List<BackendRule> backendRules = List.of();
  private @Nullable Reachability reachability;
  private @Nullable RegisterBank registers;
  private @Nullable Processors processors;

  public Result check(Program program, PatternSet patterns, CppFacts cpp, Monitor monitor) {
    if (reachability == null || !reachability.restsOn(cpp)) {
      reachability = new Reachability(cpp);
      processors = null;
    }
    List<Def> chips = patterns.target().records().derivedFrom("Processor");
    if (processors == null || !processors.are(chips)) {
      processors = new Processors(chips, patterns.target().features());
      forget();
    }
    if (flagsChanged(patterns) || registers != patterns.target().registers()) {
      registers = patterns.target().registers();
      forget();
    }
    DeadEntries dead = reachability.update(patterns, monitor);
    cpp.prepare(monitor);
    RuleContext backend = new RuleContext(program, patterns, cpp, dead, processors, flagsRead);
    FindingLog report = new FindingLog();
    int judged =
        checkEntries(backend, report, monitor) + checkInstructions(backend, report, monitor);
    for (BackendRule rule : backendRules) {
      monitor.checkCancelled();
      rule.check(backend, report);
    }
    return new Result(report.merged(patterns.target().records(), Rules::causeOf), dead, judged);
  }

  private int checkEntries(RuleContext backend, FindingLog report, Monitor monitor) {
    Map<String, List<PatternEntry>> entries = backend.patterns().entriesByRoot();
    byRoot.keySet().retainAll(entries.keySet());
    BiConsumer<PatternEntry, Consumer<Diagnostic>> judge = (entry, to) -> judge(entry, backend, to);
    int judged = 0;
    for (Map.Entry<String, List<PatternEntry>> root : entries.entrySet()) {
      Verdicts<PatternEntry> verdicts =
          byRoot.computeIfAbsent(root.getKey(), unseen -> new Verdicts<>());
      judged += verdicts.update(root.getValue(), judge, monitor);
      verdicts.forEach((entry, finding) -> report.add(finding, entry.def()));
    }
    return judged;
  }

  private int checkInstructions(RuleContext backend, FindingLog report, Monitor monitor) {
    List<Def> instructions = backend.target().defs(DefGroup.INSTRUCTIONS);
    int judged = byInstruction.update(instructions, (def, to) -> judge(def, backend, to), monitor);
    byInstruction.forEach((def, finding) -> report.add(finding, def));
    return judged;
  }

  /** Starts afresh, with new rule objects since those may keep caches of their own. */
  private void forget() {
    byRoot.clear();
    byInstruction = new Verdicts<>();
    flagsRead.clear();
    List<Rule> rules = Rules.instantiate();
    entryRules = only(EntryRule.class, rules);
    instructionRules = only(InstructionRule.class, rules);
    backendRules = only(BackendRule.class, rules);
  }

  private static <T> List<T> only(Class<T> sort, List<Rule> rules) {
    return rules.stream().filter(sort::isInstance).map(sort::cast).toList();
  }

  private boolean flagsChanged(PatternSet patterns) {
    flagsRead.keySet().removeIf(gone -> !patterns.target().records().contains(gone.def()));
    for (Map.Entry<Instruction, InstructionFlags> read : flagsRead.entrySet()) {
      InstructionFlags before = read.getValue();
      InstructionFlags now = patterns.flagsOf(read.getKey());
      if (now.mayLoad() != before.mayLoad()
          || now.mayStore() != before.mayStore()
          || now.hasSideEffects() != before.hasSideEffects()
          || now.hasChain() != before.hasChain()
          || now.chainInferred() != before.chainInferred()) {
        return true;
      }
    }
    return false;
  }

  private void judge(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    for (int i = 0; i < entryRules.size(); i++) {
      try {
        entryRules.get(i).check(entry, backend, report);
      } catch (FieldException malformed) {
        // The pattern backend of llvm-tblgen does not read the field, so there is nothing to say.
      }
    }
  }

  private void judge(Def def, RuleContext backend, Consumer<Diagnostic> report) {
    if (backend.target().symbol(def) instanceof Instruction instruction) {
      for (InstructionRule rule : instructionRules) {
        try {
          rule.check(instruction, backend, report);
        } catch (FieldException malformed) {
          // As for entries.
        }
      }
    }
  }
}
