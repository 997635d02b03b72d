package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.isel.global.mir.GenericMatch;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.ImportTrait;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.ArrayList;
import java.util.List;

/** Tells what GlobalISel makes of single entries. It keeps no entry, and any thread may use it. */
public final class Importer {
  private final Equivalents equivalents;
  private final ValueClasses classes;
  private final LowLevelTypes types;
  private final LlvmRelease release;

  public Importer(
      Equivalents equivalents, RegisterBank registers, LlvmRelease release, Build build) {
    this.equivalents = equivalents;
    classes = new ValueClasses(registers);
    types =
        new LowLevelTypes(
            build.onAllRoots().stream()
                .anyMatch(run -> run.options().contains("-gisel-extended-llt")));
    this.release = release;
  }

  /** Imports an entry of some patterns, which are asked only for operands' defaults. */
  public EntryImport importOf(PatternEntry entry, PatternSet patterns) {
    List<Skip> skips = new ArrayList<>(0);
    List<ImportFault> faults = new ArrayList<>(0);
    try {
      if (ignores(entry)) {
        throw new Skip.Stop(SkipReason.IGNORED, entry.source(), "");
      } else if (has(ImportTrait.NO_BFLOAT) && !types.extended()) {
        refuseBfloat(entry.source());
      }
      SourceImport source = new SourceImport(this, new PointerCasts(entry.def()), skips);
      GenericMatch match = source.root(entry.source());
      List<RegisterClass> results =
          new ResultImport(this, patterns, source, skips, faults).root(entry, match);
      return new EntryImport(entry, match.withResultsIn(results), skips, faults);
    } catch (Skip.Stop stop) {
      skips.add(stop.skip);
      return new EntryImport(entry, null, skips, List.of());
    }
  }

  /** Whether the author hides an entry from GlobalISel. */
  public static boolean ignores(PatternEntry entry) {
    return entry.def().find("GISelShouldIgnore") == BitValue.ONE;
  }

  private static void refuseBfloat(PatternNode node) {
    for (int i = 0; i < node.typeCount(); i++) {
      if (node.type(i).scalar().is("bf16")) {
        throw new Skip.Stop(SkipReason.BFLOAT, node, "bf16");
      }
    }
    node.children().forEach(Importer::refuseBfloat);
  }

  /** A node's operator or value, without its operands and its {@code $name}. */
  static String nameOf(PatternNode node) {
    Def def = node.def();
    return def == null ? node.toString() : def.label();
  }

  Equivalents equivalents() {
    return equivalents;
  }

  ValueClasses classes() {
    return classes;
  }

  LowLevelTypes types() {
    return types;
  }

  boolean has(ImportTrait trait) {
    return release.has(trait);
  }
}
