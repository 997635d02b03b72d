package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.grammar.text.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Something that makes {@code llc} stop or emit wrong code, and the pattern behind it if any. */
public record Fault(Kind kind, String message, @Nullable Span span) {
  /** The checks of a run's last stage. */
  public enum Kind {
    UNSELECTED,
    CYCLE,
    USE_BEFORE_DEF,
    OPERAND_COUNT,
    OPERAND_CLASS,
    SHIFTED_OPERANDS,
    DANGLING_GLUE,
    LOST_RESULT;

    /** The name in reports, such as {@code dangling-glue}. */
    public String code() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
