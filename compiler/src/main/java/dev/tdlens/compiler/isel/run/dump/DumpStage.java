package dev.tdlens.compiler.isel.run.dump;

import dev.tdlens.compiler.isel.fold.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One DAG of a dump: a block as some pass left it.
 *
 * @param heading the line that announces it; empty if there is none
 * @param line the number of that line, from 1
 * @param nodes the lines that define its nodes; there is at least one
 */
public record DumpStage(Pass pass, String heading, int line, List<String> nodes) {
  /** The passes after which {@code llc} prints a DAG, in their order. */
  public enum Pass {
    /** The heading is missing or not known. */
    UNKNOWN("", Level.BEFORE_TYPES),
    INITIAL("Initial", Level.BEFORE_TYPES),
    OPTIMIZED_LOWERED("Optimized lowered", Level.BEFORE_TYPES),
    TYPE_LEGALIZED("Type-legalized", Level.LEGAL_TYPES),
    OPTIMIZED_TYPE_LEGALIZED("Optimized type-legalized", Level.LEGAL_TYPES),
    VECTOR_LEGALIZED("Vector-legalized", Level.LEGAL_TYPES),
    VECTOR_TYPE_LEGALIZED("Vector/type-legalized", Level.LEGAL_TYPES),
    OPTIMIZED_VECTOR_LEGALIZED("Optimized vector-legalized", Level.LEGAL_TYPES),
    LEGALIZED("Legalized", Level.LEGAL_OPERATIONS),
    /** What the selector gets. */
    OPTIMIZED_LEGALIZED("Optimized legalized", null),
    /** A node that the selector gave up on, with all that it reads. */
    CANNOT_SELECT("", null),
    SELECTED("Selected", Level.BEFORE_TYPES);

    private final String title;
    private final @Nullable Level nextCombine;

    Pass(String title, @Nullable Level nextCombine) {
      this.title = title;
      this.nextCombine = nextCombine;
    }

    /** The pass whose title ends the text before "selection DAG:". */
    static Pass titled(String text) {
      for (Pass pass : values()) {
        if (!pass.title.isEmpty() && text.endsWith(pass.title)) {
          return pass;
        }
      }
      return UNKNOWN;
    }

    /**
     * The first combine that a run applies to such a DAG; null if it goes straight to selection.
     */
    public @Nullable Level nextCombine() {
      return nextCombine;
    }
  }
}
