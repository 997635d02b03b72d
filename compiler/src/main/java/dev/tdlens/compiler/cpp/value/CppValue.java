package dev.tdlens.compiler.cpp.value;

import dev.tdlens.compiler.logic.Proposition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable value of the C++ subset. */
public interface CppValue {

  /** C++ that means this value wherever it stands; null if there is none. */
  default @Nullable String spelling() {
    return null;
  }

  /** Whether it is an object that exists, so that a pointer to it counts as true. */
  default boolean isObject() {
    return false;
  }

  /** The result of unreadable code. Those with the same spelling are equal. */
  record Opaque(@Override @Nullable String spelling, Proposition.@Nullable Default byDefault)
      implements CppValue {
    /** A result that is related to nothing else. */
    public static final CppValue UNKNOWN = new Opaque(null, null);

    public static Opaque named(@Nullable String spelling) {
      return new Opaque(spelling, null);
    }
  }

  /** An enumerator of LLVM's whose number does not matter, such as {@code ISD::ADD}. */
  record Symbol(@Override String spelling) implements CppValue {}

  /** A {@code double} or an {@code APFloat}. */
  record Real(double value) implements CppValue {}

  /** An {@code APInt} of at most 64 bits. */
  record Wide(Int bits) implements CppValue {}

  /** An {@code ElementCount}. */
  record Lanes(int count, boolean scalable) implements CppValue {}

  /** An array, a vector, a range or a braced list. */
  record Items(List<CppValue> elements) implements CppValue {}
}
