package dev.tdlens.compiler.isel.pattern;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.expand.DefCompiler;
import dev.tdlens.compiler.isel.pattern.order.CrossEffects;
import dev.tdlens.compiler.isel.pattern.order.DefCache;
import dev.tdlens.compiler.isel.pattern.read.FragmentLibrary;
import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.fault.FaultLog;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one root's patterns again after each edit. Only defs that are new objects are compiled
 * anew, unless the legal types or hardware modes have changed. One thread may use it at a time.
 */
public final class PatternCompiler {
  /** What stays true for as long as the target's types do. */
  private static final class Caches {
    final TypeSystem types;
    final DefCache instructions;
    final DefCache patterns;
    final CrossEffects assembler;
    FragmentLibrary fragments;

    Caches(TypeSystem types) {
      this.types = types;
      instructions = new DefCache(DefGroup.INSTRUCTIONS);
      patterns = new DefCache(DefGroup.PATTERNS);
      assembler = new CrossEffects();
      fragments = new FragmentLibrary();
    }

    Caches(Caches original) {
      types = original.types;
      instructions = original.instructions.fork();
      patterns = original.patterns.fork();
      assembler = original.assembler.fork();
      fragments = original.fragments;
    }
  }

  private @Nullable Caches caches;
  private int orderedDefs;

  /** A compiler that goes on from the last finished run, and leaves this one alone. */
  public PatternCompiler fork() {
    PatternCompiler fork = new PatternCompiler();
    fork.caches = caches == null ? null : new Caches(caches);
    return fork;
  }

  /** How many instruction and pattern defs the last run compiled, and did not reuse. */
  public int compiledDefs() {
    return caches == null ? 0 : caches.instructions.misses() + caches.patterns.misses();
  }

  /** How many defs the last run put in order among their rivals. */
  public int orderedDefs() {
    return orderedDefs;
  }

  public PatternSet compile(Target target, Monitor monitor) {
    if (caches == null || caches.types != target.types()) {
      caches = new Caches(target.types());
    }
    Caches kept = caches;
    kept.fragments = kept.fragments.carriedTo(target.records());
    FaultLog log = new FaultLog(target.diagnostics());
    List<FragmentUse> scopes = updateFragments(target, kept.fragments, log, monitor);
    DefCompiler compiler = new DefCompiler(target, kept.fragments);
    for (Def def : target.defs(DefGroup.DEFAULT_OPERANDS)) {
      Rejection.attempt(() -> kept.fragments.defaults.of(def, target), log);
    }
    DefCache.Snapshot instructions =
        kept.instructions.update(target.records(), compiler::compileInstruction, monitor);
    DefCache.Snapshot patterns =
        kept.patterns.update(target.records(), compiler::compilePattern, monitor);
    CrossEffects.Assembly assembly = kept.assembler.assemble(target, instructions, patterns);
    assembly.errors().forEach(log);
    orderedDefs = assembly.reordered();
    return new CompiledPatterns(
        target,
        kept.fragments,
        scopes,
        instructions,
        patterns,
        assembly,
        Diagnostic.within(BackEnd.Input.PATTERNS, log.findings()));
  }

  /** Expands the new fragments in order, so that none waits on a long chain of others. */
  private static List<FragmentUse> updateFragments(
      Target target, FragmentLibrary fragments, FaultLog log, Monitor monitor) {
    List<Def> fresh = new ArrayList<>(target.defs(DefGroup.FRAGMENTS));
    fresh.removeIf(fragments::has);
    fresh.sort(FragmentLibrary.order(target.records()));
    for (Def def : fresh) {
      monitor.checkCancelled();
      fragments.body(def, target);
    }
    List<FragmentUse> scopes = new ArrayList<>();
    for (Def def : target.defs(DefGroup.FRAGMENTS)) {
      FragmentLibrary.Body body = fragments.body(def, target);
      body.errors().forEach(log);
      scopes.addAll(body.scopes());
    }
    return scopes;
  }
}
