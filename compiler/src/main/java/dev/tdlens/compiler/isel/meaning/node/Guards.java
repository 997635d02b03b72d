package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.logic.circuit.Gate;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the C++ of a node's fragments promises about its values. A test of uses or of divergence
 * promises nothing, and a test of a flag frees the node where the flag's promise is broken. Any
 * other code may promise anything.
 */
final class Guards {
  private static final Pattern LAYOUT = Pattern.compile("//.*|\\s");
  private static final Pattern RETURN = Pattern.compile("return([^;]+);");
  private static final Pattern BLIND =
      Pattern.compile(
          "true|!?(N->|Op\\.)(getOperand\\(\\d\\)(\\.|->))?(hasOneUse|isDivergent|use_empty)\\(\\)");
  private static final Pattern FLAG = Pattern.compile("(?:N|Op)->getFlags\\(\\)\\.has(\\w+)\\(\\)");

  private static final Set<String> FLOAT_FLAGS = Set.of("NoSignedZeros", "NoNaNs", "AllowContract");
  private static final Map<String, Set<Opcode>> INTEGER_FLAGS =
      Map.of(
          "Disjoint", Set.of(Isd.OR),
          "NonNeg", Set.of(Isd.ZERO_EXTEND),
          "NoUnsignedWrap", Set.of(Isd.ADD, Isd.SUB),
          "NoSignedWrap", Set.of(Isd.ADD, Isd.SUB));

  private Guards() {}

  /** The first of a node's guards that may promise anything. */
  static @Nullable NodePredicate unread(PatternNode node) {
    for (PredicateCall call : node.predicates()) {
      if (flags(call.predicate().code(), node) == null) {
        return call.predicate();
      }
    }
    return null;
  }

  /** The flags that some code demands; null if it tests more than flags, uses and divergence. */
  private static @Nullable List<String> flags(String code, PatternNode node) {
    if (code.isEmpty()) {
      return List.of();
    }
    Matcher body = RETURN.matcher(LAYOUT.matcher(code).replaceAll(""));
    if (!body.matches()) {
      return null;
    }
    List<String> flags = new ArrayList<>();
    for (String term : body.group(1).split("&&", -1)) {
      Matcher flag = FLAG.matcher(term);
      if (flag.matches() && isKnown(flag.group(1), node)) {
        flags.add(flag.group(1));
      } else if (!BLIND.matcher(term).matches()) {
        return null;
      }
    }
    return flags;
  }

  private static boolean isKnown(String flag, PatternNode node) {
    return node.symbol() instanceof SdNode operator
        && node.childCount() > 0
        && (FLOAT_FLAGS.contains(flag)
            || INTEGER_FLAGS.getOrDefault(flag, Set.of()).contains(operator.opcode()));
  }

  /** A node's value, unknown where a flag that its guards demand leaves it open. */
  static Datum loosen(PatternNode node, Datum value, IntFunction<Datum> operand) {
    Datum loose = value;
    for (PredicateCall call : node.predicates()) {
      List<String> flags = flags(call.predicate().code(), node);
      for (String flag : flags == null ? List.<String>of() : flags) {
        if (!FLOAT_FLAGS.contains(flag)) {
          boolean adds = node.symbol() instanceof SdNode it && it.opcode() == Isd.ADD;
          Datum kept =
              operand
                  .apply(0)
                  .zip(operand.apply(node.childCount() - 1), (a, b) -> keeps(flag, adds, a, b));
          loose = loose.zip(kept, (lane, holds) -> lane.onlyIf(holds.bits().and(holds.known())));
        } else if (!flag.equals("AllowContract")) {
          loose = withoutSpecial(flag, loose, value);
          for (int i = 0; i < node.childCount(); i++) {
            if (node.child(i).typeCount() > 0 && node.child(i).type(0).isFloatingPoint()) {
              loose = withoutSpecial(flag, loose, operand.apply(i));
            }
          }
        }
      }
    }
    return loose;
  }

  private static PartialBits keeps(String flag, boolean adds, PartialBits left, PartialBits right) {
    Wire a = left.bits();
    Wire b = right.bits();
    Wire broken =
        switch (flag) {
          case "Disjoint" -> a.and(b).equalTo(0).not();
          case "NonNeg" -> a.isNegative();
          case "NoUnsignedWrap" -> (adds ? a.not() : a).test(Gate.BELOW, b);
          default ->
              a.xor(a.with(adds ? Gate.ADD : Gate.SUB, b))
                  .and(a.xor(adds ? b.not() : b))
                  .isNegative();
        };
    return PartialBits.of(broken.not()).needing(left).needing(right);
  }

  private static Datum withoutSpecial(String flag, Datum value, Datum real) {
    if (!FloatNodes.hasFormat(real.type())) {
      return value;
    }
    return value.zip(
        real,
        (lane, each) ->
            lane.onlyIf(
                flag.equals("NoNaNs")
                    ? FloatNodes.isNumber(each.bits())
                    : FloatNodes.isZero(each.bits()).not()));
  }
}
