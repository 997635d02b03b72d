package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.global.mir.GenericSignature;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodePredicate.Check;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses among the generic instructions that one {@code GINodeEquiv} offers for a node. */
final class GenericOpcodes {
  private GenericOpcodes() {}

  /** Null if the declaration leaves the instruction open. */
  static @Nullable Def choose(Def equivalent, PatternNode node) {
    String field =
        Stream.of(
                "IfFloatingPoint",
                "IfConvergent",
                "IfSignExtend",
                "IfZeroExtend",
                "IfFPExtend",
                "IfFPTrunc")
            .filter(choice -> equivalent.isSet(choice) && applies(choice, node))
            .findFirst()
            .orElse("I");
    return equivalent.find(field) instanceof Def chosen ? chosen : null;
  }

  private static boolean applies(String choice, PatternNode node) {
    Intrinsic called = node.intrinsic();
    return switch (choice) {
      case "IfFloatingPoint" ->
          node.childCount() > 0
              && node.child(0).typeCount() > 0
              && node.child(0).type(0).isFloatingPoint();
      case "IfConvergent" -> called != null && GenericSignature.isConvergent(called);
      case "IfSignExtend" -> asks(node, Check.SIGN_EXTENDING);
      case "IfZeroExtend" -> asks(node, Check.ZERO_EXTENDING);
      case "IfFPExtend" -> asks(node, Check.ANY_EXTENDING) && accessesFloat(node);
      default -> asks(node, Check.TRUNCATING) && accessesFloat(node);
    };
  }

  private static boolean asks(PatternNode node, Check check) {
    return node.predicates().stream().anyMatch(call -> call.predicate().checks().contains(check));
  }

  private static boolean accessesFloat(PatternNode node) {
    return node.predicates().stream()
        .map(call -> call.predicate().memoryType())
        .anyMatch(type -> type != null && type.find("isFP") == BitValue.ONE);
  }
}
