package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.target.type.HardwareMode;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The hardware mode for which an entry is a copy of its pattern.
 *
 * @param required the mode that must hold; null in the copy for the default mode
 * @param excluded the modes that must not hold, which only that copy has
 */
public record ModeCondition(@Nullable HardwareMode required, List<HardwareMode> excluded) {
  /** The C++ that the matcher table tests. */
  public String condition() {
    return required != null
        ? required.condition()
        : excluded.stream()
            .map(mode -> "!(" + mode.condition() + ")")
            .collect(Collectors.joining(" && "));
  }
}
