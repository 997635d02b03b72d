package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.logic.Proposition;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One case that a source matches: a subtarget, and a value for each of its constants. If no earlier
 * source takes it, the source is alive. That is far quicker to tell than what many take between
 * them.
 */
final class Specimen {
  private final Flattened source;
  private final CppFacts cpp;
  private final Predicate<Proposition> subtarget;

  /** For each position, the constant there; null if there is none, or none is certain. */
  private final @Nullable Long[] values;

  /** Takes a source that some subtarget tries. */
  Specimen(Flattened source, CppFacts cpp) {
    this.source = source;
    this.cpp = cpp;
    Map<Proposition, Boolean> chosen = source.availability(cpp).first(false);
    subtarget = atom -> chosen.getOrDefault(atom, false);
    values = new Long[source.size()];
    for (int at = 0; at < values.length; at++) {
      IntegerSet accepted = source.isLooseMask(at) ? null : source.exactConstants(at, cpp);
      if (accepted != null) {
        Condition members = accepted.membership().given(Proposition.Kind.FEATURE, subtarget);
        OptionalLong value = new IntegerSet(accepted.logic(), members).example();
        values[at] = value.isPresent() ? value.getAsLong() : null;
      }
    }
  }

  /** Whether a source that the discrimination tree has paired with this one surely fails on it. */
  boolean escapes(Flattened earlier) {
    if (!earlier.availability(cpp).holds(subtarget)) {
      return true;
    }
    int[] places = earlier.placesIn(source);
    for (int at = 0; at < places.length; at++) {
      Long value = values[places[at]];
      if (value != null && earlier.rejects(at, value, subtarget, cpp)) {
        return true;
      }
    }
    return false;
  }
}
