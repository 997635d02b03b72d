package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.global.mir.GenericMatch;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What GlobalISel makes of one entry.
 *
 * @param match what it matches once each {@linkplain Skip#lacking lack} is mended; none if
 *     something else stands in the way
 * @param skips why it is left out: each lack, and the first other obstacle
 * @param faults what makes {@code -gen-global-isel} fail if the entry is imported
 */
public record EntryImport(
    PatternEntry entry, @Nullable GenericMatch match, List<Skip> skips, List<ImportFault> faults) {
  public boolean isImported() {
    return skips.isEmpty();
  }

  public boolean stopsTheBuild() {
    return isImported() && faults.stream().anyMatch(ImportFault::fatal);
  }

  /** Whether LLVM leaves it out without a warning, even if asked for those. */
  public boolean isPassedOver() {
    return !skips.isEmpty() && skips.get(0).reason().isSilent();
  }
}
