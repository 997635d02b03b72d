package dev.tdlens.compiler.machine.type;

import java.util.ArrayList;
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
  /** A condition for each mode in a mask of IDs, with the default mode last. */
  public static List<ModeCondition> each(long mask, List<HardwareMode> all) {
    List<HardwareMode> modes = all.stream().filter(mode -> (mask >>> mode.id() & 1) != 0).toList();
    List<ModeCondition> conditions = new ArrayList<>();
    modes.forEach(mode -> conditions.add(new ModeCondition(mode, List.of())));
    if ((mask & 1) != 0) {
      conditions.add(new ModeCondition(null, modes));
    }
    return conditions;
  }

  /** The ID of the mode. */
  public int id() {
    return required == null ? HardwareMode.DEFAULT : required.id();
  }

  /** The C++ that the matcher table tests. */
  public String condition() {
    return required != null
        ? required.condition()
        : excluded.stream()
            .map(mode -> "!(" + mode.condition() + ")")
            .collect(Collectors.joining(" && "));
  }
}
