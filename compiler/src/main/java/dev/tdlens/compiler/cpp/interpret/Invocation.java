package dev.tdlens.compiler.cpp.interpret;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.value.CppValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call with its arguments evaluated.
 *
 * @param places for each argument the variable that it names, if any; may be shorter
 */
public record Invocation(
    String name, List<CppValue> arguments, List<@Nullable LocalVariable> places) {
  public static Invocation of(String name, List<CppValue> arguments) {
    return new Invocation(name, arguments, List.of());
  }

  /** An argument; unknown if there are not so many. */
  public CppValue argument(int index) {
    return index < arguments.size() ? arguments.get(index) : UNKNOWN;
  }
}
