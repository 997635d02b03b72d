package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.reach.DeadEntries;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.pattern.InstructionFlags;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.pattern.PatternSet;
import dev.tdlens.compiler.run.Samples;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.target.Instruction;
import dev.tdlens.compiler.target.Target;
import java.util.IdentityHashMap;
import java.util.List;

/** All that a rule may look at, after one edit. */
public final class Backend {
  private final Program program;
  private final PatternSet patterns;
  private final Lowering lowering;
  private final DeadEntries dead;
  private final Processors processors;
  private final IdentityHashMap<Instruction, InstructionFlags> flagsRead;

  Backend(
      Program program,
      PatternSet patterns,
      Lowering lowering,
      DeadEntries dead,
      Processors processors,
      IdentityHashMap<Instruction, InstructionFlags> flagsRead) {
    this.program = program;
    this.patterns = patterns;
    this.lowering = lowering;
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

  public Lowering lowering() {
    return lowering;
  }

  public Processors processors() {
    return processors;
  }

  public DeadEntries dead() {
    return dead;
  }

  /** The entries that test their root for an opcode such as {@code ISD::ADD}, in table order. */
  public List<PatternEntry> entriesRootedAt(String opcode) {
    return dead.rootedAt(opcode);
  }

  /** When an entry's predicates and hardware mode hold. */
  public Condition conditionOf(PatternEntry entry) {
    return lowering.conditions().of(entry);
  }

  /** Adds a DAG that an entry's source matches to a finding, if one can be written down. */
  public Diagnostic withEvidence(Diagnostic finding, PatternEntry entry) {
    return Samples.of(entry, target(), lowering).map(finding::withEvidence).orElse(finding);
  }

  /** The same, for one of the subtargets where a condition holds. */
  public Diagnostic withEvidence(Diagnostic finding, PatternEntry entry, Condition where) {
    return lowering
        .conditions()
        .sample(where)
        .flatMap(
            choice ->
                Samples.of(entry, target(), lowering)
                    .map(sample -> new Diagnostic.Evidence(sample.dag(), choice.features())))
        .map(finding::withEvidence)
        .orElse(finding);
  }

  /** An instruction's flags. Other patterns can change them, so the reading is noted. */
  public InstructionFlags flagsOf(Instruction instruction) {
    return flagsRead.computeIfAbsent(instruction, patterns::flagsOf);
  }
}
