package dev.tdlens.compiler.lowering.fragment;

import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.lowering.interpret.Instance;
import dev.tdlens.compiler.lowering.interpret.Interpreter;
import dev.tdlens.compiler.lowering.interpret.Invocation;
import dev.tdlens.compiler.lowering.value.CppValue;
import dev.tdlens.compiler.lowering.value.Int;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code SDNodeFlags} of a node whose line in a dump lists some. */
record FlagsObject(Detail.Flags flags) implements Instance {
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
  public @Nullable CppValue call(Invocation call, Interpreter run) {
    String word = WORDS.get(call.name());
    return word == null ? null : Int.bool(flags.words().contains(word));
  }
}
