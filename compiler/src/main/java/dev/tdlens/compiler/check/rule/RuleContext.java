package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.run.Samples;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.source.Program;
import java.util.IdentityHashMap;
import java.util.List;

/** All that a rule may look at, after one edit. */
public final class RuleContext {
  private final Program program;
  private final PatternSet patterns;
  private final CppFacts cpp;
  private final DeadEntries dead;
  private final Processors processors;
  private final IdentityHashMap<Instruction, InstructionFlags> flagsRead;

  public RuleContext(
      Program program,
      PatternSet patterns,
      CppFacts cpp,
      DeadEntries dead,
      Processors processors,
      IdentityHashMap<Instruction, InstructionFlags> flagsRead) {
    this.program = program;
    this.patterns = patterns;
    this.cpp = cpp;
    this.dead = dead;
    this.processors = processors;
    this.flagsRead = flagsRead;
  }

  public Program program() {
    return program;
  }

  public PatternSet patterns() {
    return patterns;
  }

  public Target target() {
    return patterns.target();
  }

  public CppFacts cpp() {
    return cpp;
  }

  public Processors processors() {
    return processors;
  }

  public DeadEntries dead() {
    return dead;
  }

  /** The entries that test their root for an opcode such as {@code ISD::ADD}, in table order. */
  public List<PatternEntry> entriesRootedAt(Opcode opcode) {
    return dead.rootedAt(Roots.of(opcode));
  }

  /** When an entry's predicates and hardware mode hold. */
  public Condition conditionOf(PatternEntry entry) {
    return cpp.conditions().of(entry.availability());
  }

  /** Adds a DAG that an entry's source matches to a finding, if one can be written down. */
  public Diagnostic withEvidence(Diagnostic finding, PatternEntry entry) {
    return Samples.of(entry, target(), cpp).map(finding::withEvidence).orElse(finding);
  }

  /** The same, for one of the subtargets where a condition holds. */
  public Diagnostic withEvidence(Diagnostic finding, PatternEntry entry, Condition where) {
    return cpp.conditions()
        .sample(where)
        .flatMap(
            choice ->
                Samples.of(entry, target(), cpp)
                    .map(sample -> new Diagnostic.Evidence(sample.dag(), choice.features())))
        .map(finding::withEvidence)
        .orElse(finding);
  }

  /** An instruction's flags. Other patterns can change them, so the reading is noted. */
  public InstructionFlags flagsOf(Instruction instruction) {
    return flagsRead.computeIfAbsent(instruction, patterns::flagsOf);
  }
}
