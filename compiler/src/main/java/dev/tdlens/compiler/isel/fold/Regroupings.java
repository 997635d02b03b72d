package dev.tdlens.compiler.isel.fold;

import static dev.tdlens.compiler.isel.fold.Rewrites.ALL_ONES;
import static dev.tdlens.compiler.isel.fold.Rewrites.ONE;
import static dev.tdlens.compiler.isel.fold.Rewrites.always;
import static dev.tdlens.compiler.isel.fold.Shape.Constant.ANY;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.X;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.Y;
import static dev.tdlens.compiler.isel.fold.Shape.op;

import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The folds that relate operands to each other, such as two constants, or a constant and a
 * condition. They are tried after {@link Rewrites#FOLDS}.
 */
final class Regroupings {
  private static final Shape SAME = new Shape.Computed((c, bits) -> c);
  private static final Shape ANOTHER = new Shape.Second((c, d, bits) -> true);

  private static final Map<Opcode, List<Rewrite>> BY_ROOT =
      Stream.of(Cancellations.ALL, reassociations(), shifts(), comparisons(), signs())
          .flatMap(List::stream)
          .collect(Collectors.groupingBy(fold -> fold.from().opcode()));

  private Regroupings() {}

  static List<Rewrite> of(Opcode opcode) {
    return BY_ROOT.getOrDefault(opcode, List.of());
  }

  private static List<Rewrite> reassociations() {
    return Stream.of(
            reassociation(Isd.ADD, (c, d, bits) -> c + d),
            reassociation(Isd.MUL, (c, d, bits) -> c * d),
            reassociation(Isd.AND, (c, d, bits) -> c & d),
            reassociation(Isd.OR, (c, d, bits) -> c | d),
            reassociation(Isd.XOR, (c, d, bits) -> c ^ d))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Rewrite> reassociation(Opcode opcode, Shape.Joined.Formula both) {
    Shape.Operation inner = op(opcode, X, ANY);
    Shape outward = op(opcode, op(opcode, X, Y), SAME);
    String moved = "the constant of an inner operation moves to the outer one";
    Guard profitable = Guard.unlessVetoedBy("isReassocProfitable");
    return List.of(
        always(
            "the constants of two like operations become one",
            op(opcode, inner, ANOTHER),
            op(opcode, X, new Shape.Joined(both))),
        new Rewrite(moved, op(opcode, inner.usedOnce(), Y), outward, profitable),
        new Rewrite(moved, op(opcode, Y, inner.usedOnce()), outward, profitable));
  }

  private static List<Rewrite> shifts() {
    List<Rewrite> all = new ArrayList<>();
    Shape fitting = new Shape.Second((c, d, bits) -> c >= 0 && d >= 0 && c + d < bits);
    for (Opcode opcode : List.of(Isd.SHL, Isd.SRL, Isd.SRA)) {
      all.add(
          always(
              "two shifts the same way become one",
              op(opcode, op(opcode, X, ANY), fitting),
              op(opcode, X, new Shape.Joined((c, d, bits) -> c + d))));
    }
    Shape rest = new Shape.Second((c, d, bits) -> c > 0 && d > 0 && c + d == bits);
    for (List<Opcode> ways :
        List.of(List.of(Isd.ROTL, Isd.SHL, Isd.SRL), List.of(Isd.ROTR, Isd.SRL, Isd.SHL))) {
      String effect = "two shifts that together move every bit become a rotation";
      Shape rotation = op(ways.get(0), X, SAME);
      Shape along = op(ways.get(1), X, ANY);
      Shape against = op(ways.get(2), X, rest);
      Guard guard = Guard.handled(ways.get(0));
      all.add(new Rewrite(effect, op(Isd.OR, along, against), rotation, guard));
      all.add(new Rewrite(effect, op(Isd.OR, against, along), rotation, guard));
    }
    for (int width : List.of(Byte.SIZE, Short.SIZE, Integer.SIZE)) {
      Shape back = new Shape.Second((c, d, bits) -> c == d && c > 0 && bits - c == width);
      all.add(
          new Rewrite(
              "a shift left and back becomes a sign extension",
              op(Isd.SRA, op(Isd.SHL, X, ANY), back),
              op(Isd.SIGN_EXTEND_INREG, X, new Shape.Type("i" + width)),
              Guard.when(
                  "it lasts only where that is Legal",
                  site -> site.hasOn(Isd.SIGN_EXTEND_INREG, "i" + width, Action.LEGAL))));
    }
    return all;
  }

  private static List<Rewrite> comparisons() {
    List<Rewrite> all = new ArrayList<>();
    for (String sign : List.of("SET", "SETU")) {
      all.add(strict(sign + "LE", sign + "LT", 1));
      all.add(strict(sign + "GE", sign + "GT", -1));
    }
    return all;
  }

  private static Rewrite strict(String from, String to, int step) {
    return new Rewrite(
        "a comparison with a constant becomes a strict one",
        op(Isd.SETCC, X, Shape.Inner.CONSTANT, new Shape.Code(from)),
        op(Isd.SETCC, X, new Shape.Computed((c, bits) -> c + step), new Shape.Code(to)),
        Guard.when(
            "the model applies it only before operations are legalized",
            site -> Condition.of(site.level() != Level.LEGAL_OPERATIONS)));
  }

  private static List<Rewrite> signs() {
    return List.of(
        new Rewrite(
            "a subtraction of a complement becomes an addition plus one",
            op(Isd.SUB, X, op(Isd.XOR, Y, ALL_ONES).usedOnce()),
            op(Isd.ADD, op(Isd.ADD, X, Y), ONE),
            Guard.unlessVetoedBy("preferIncOfAddToSubOfNot")));
  }
}
