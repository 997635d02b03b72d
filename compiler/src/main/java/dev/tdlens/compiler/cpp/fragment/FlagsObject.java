package dev.tdlens.compiler.cpp.fragment;

import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.dag.Detail;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code SDNodeFlags} of a node whose line in a dump lists some. */
record FlagsObject(Detail.Flags flags) implements ModelledObject {
  private static final Map<String, String> WORDS =
      Map.of(
          "hasNoUnsignedWrap", "nuw",
          "hasNoSignedWrap", "nsw",
          "hasExact", "exact",
          "hasDisjoint", "disjoint",
          "hasNonNeg", "nneg",
          "hasNoNaNs", "nnan",
          "hasNoSignedZeros", "nsz",
          "hasAllowContract", "contract",
          "hasApproximateFuncs", "afn",
          "hasAllowReassociation", "reassoc");

  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    String word = WORDS.get(call.name());
    return word == null ? null : Int.bool(flags.words().contains(word));
  }
}
