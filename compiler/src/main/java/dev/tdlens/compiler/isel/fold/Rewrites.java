package dev.tdlens.compiler.isel.fold;

import static dev.tdlens.compiler.isel.fold.Shape.Constant.ANY;
import static dev.tdlens.compiler.isel.fold.Shape.Constant.NEGATED_POWER_OF_TWO;
import static dev.tdlens.compiler.isel.fold.Shape.Constant.POWER_OF_TWO;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.X;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.Y;
import static dev.tdlens.compiler.isel.fold.Shape.op;

import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The generic folds and expansions that are modelled, each with the guard it has in LLVM 22. */
public final class Rewrites {
  static final Shape ZERO = new Shape.Literal(0);
  static final Shape ONE = new Shape.Literal(1);
  static final Shape ALL_ONES = new Shape.Literal(-1);
  private static final Shape SIGN = new Shape.Computed((c, bits) -> 1L << (bits - 1));
  private static final Shape MAGNITUDE = new Shape.Computed((c, bits) -> ~(1L << (bits - 1)));
  private static final Shape LOG2 = new Shape.Computed((c, bits) -> Long.numberOfTrailingZeros(c));

  /** The operations whose constant operand the combiner moves to the right. */
  static final Set<Opcode> COMMUTATIVE =
      Set.of(
          Isd.ADD, Isd.MUL, Isd.MULHS, Isd.MULHU, Isd.AND, Isd.OR, Isd.XOR, Isd.SMIN, Isd.SMAX,
          Isd.UMIN, Isd.UMAX);

  /** The folds, in the order in which they are tried on a node. */
  public static final List<Rewrite> FOLDS = allFolds();

  static final List<Rewrite> EXPANSIONS = allExpansions();

  private static final Map<Opcode, List<Rewrite>> BY_ROOT =
      FOLDS.stream().collect(Collectors.groupingBy(fold -> fold.from().opcode()));

  private Rewrites() {}

  public static List<Rewrite> foldsOf(Opcode opcode) {
    return BY_ROOT.getOrDefault(opcode, List.of());
  }

  static Rewrite always(String effect, Shape.Operation from, Shape to) {
    return new Rewrite(effect, from, to, Guard.NONE);
  }

  private static List<Rewrite> allFolds() {
    List<Rewrite> all = new ArrayList<>(identities());
    all.addAll(arithmetic());
    all.addAll(negations());
    all.addAll(floatingPoint());
    all.addAll(signChange(Isd.FABS, Isd.AND, MAGNITUDE, "isFAbsFree"));
    all.addAll(signChange(Isd.FNEG, Isd.XOR, SIGN, "isFNegFree"));
    return List.copyOf(all);
  }

  private static List<Rewrite> identities() {
    String effect = "an operation that changes nothing is dropped";
    List<Rewrite> all = new ArrayList<>();
    for (Opcode opcode : List.of(Isd.ADD, Isd.SUB, Isd.OR, Isd.XOR, Isd.SHL, Isd.SRL, Isd.SRA)) {
      all.add(always(effect, op(opcode, X, ZERO), X));
    }
    all.add(always(effect, op(Isd.MUL, X, ONE), X));
    all.add(always(effect, op(Isd.AND, X, ALL_ONES), X));
    all.add(always("two complements cancel", op(Isd.XOR, op(Isd.XOR, X, ALL_ONES), ALL_ONES), X));
    return all;
  }

  private static List<Rewrite> arithmetic() {
    return List.of(
        always(
            "a subtraction of a constant becomes an addition of its negation",
            op(Isd.SUB, X, ANY),
            op(Isd.ADD, X, new Shape.Computed((c, bits) -> -c))),
        always(
            "a multiplication by -1 becomes a negation",
            op(Isd.MUL, X, ALL_ONES),
            op(Isd.SUB, ZERO, X)),
        always(
            "a multiplication by a power of two becomes a shift",
            op(Isd.MUL, X, POWER_OF_TWO),
            op(Isd.SHL, X, LOG2)),
        always(
            "a multiplication by a negated power of two becomes a shift and a negation",
            op(Isd.MUL, X, NEGATED_POWER_OF_TWO),
            op(Isd.SUB, ZERO, op(Isd.SHL, X, LOG2))),
        always(
            "an unsigned division by a power of two becomes a shift",
            op(Isd.UDIV, X, POWER_OF_TWO),
            op(Isd.SRL, X, LOG2)),
        always(
            "an unsigned remainder by a power of two becomes a mask",
            op(Isd.UREM, X, POWER_OF_TWO),
            op(Isd.AND, X, new Shape.Computed((c, bits) -> c - 1))));
  }

  private static List<Rewrite> negations() {
    String added = "an addition of a negated value becomes a subtraction";
    return List.of(
        always(
            "a subtraction from -1 becomes a complement",
            op(Isd.SUB, ALL_ONES, X),
            op(Isd.XOR, X, ALL_ONES)),
        always(
            "a complement plus one becomes a negation",
            op(Isd.ADD, op(Isd.XOR, X, ALL_ONES), ONE),
            op(Isd.SUB, ZERO, X)),
        always(
            "the complement of a decrement becomes a negation",
            op(Isd.XOR, op(Isd.ADD, X, ALL_ONES).usedOnce(), ALL_ONES),
            op(Isd.SUB, ZERO, X)),
        always(added, op(Isd.ADD, op(Isd.SUB, ZERO, Y), X), op(Isd.SUB, X, Y)),
        always(added, op(Isd.ADD, X, op(Isd.SUB, ZERO, Y)), op(Isd.SUB, X, Y)),
        always(
            "a subtraction of a negated value becomes an addition",
            op(Isd.SUB, X, op(Isd.SUB, ZERO, Y)),
            op(Isd.ADD, X, Y)));
  }

  private static List<Rewrite> floatingPoint() {
    String added = "an fadd of an fneg becomes an fsub";
    Guard subtracts = Guard.onceLegalizedNeeds(Isd.FSUB);
    return List.of(
        new Rewrite(added, op(Isd.FADD, X, op(Isd.FNEG, Y)), op(Isd.FSUB, X, Y), subtracts),
        new Rewrite(added, op(Isd.FADD, op(Isd.FNEG, Y), X), op(Isd.FSUB, X, Y), subtracts),
        always(
            "an fsub of an fneg becomes an fadd",
            op(Isd.FSUB, X, op(Isd.FNEG, Y)),
            op(Isd.FADD, X, Y)),
        always(
            "a multiplication by 2.0 becomes an addition",
            op(Isd.FMUL, X, new Shape.Real(2)),
            op(Isd.FADD, X, X)),
        always("two negations cancel", op(Isd.FNEG, op(Isd.FNEG, X)), X),
        always("an fneg under an fabs is dropped", op(Isd.FABS, op(Isd.FNEG, X)), op(Isd.FABS, X)));
  }

  private static List<Rewrite> signChange(Opcode change, Opcode logic, Shape mask, String hook) {
    String name = "an " + change.bareName().toLowerCase(Locale.ROOT);
    String result =
        " becomes an integer " + logic.bareName().toLowerCase(Locale.ROOT) + " with a mask";
    return List.of(
        new Rewrite(
            "a bitcast of " + name + result,
            op(Isd.BITCAST, op(change, X).usedOnce().typedAsX()),
            op(logic, op(Isd.BITCAST, X), mask),
            Guard.unlessFree(hook)),
        new Rewrite(
            name + " of a bitcast" + result,
            op(change, op(Isd.BITCAST, X).usedOnce()),
            op(Isd.BITCAST, op(logic, X, mask).typedAsX()),
            Guard.unlessFree(hook)));
  }

  private static List<Rewrite> allExpansions() {
    Shape spare = new Shape.Computed((c, bits) -> bits - c);
    List<Rewrite> all = new ArrayList<>();
    all.add(
        always(
            "it becomes a shift left and an arithmetic shift right",
            op(Isd.SIGN_EXTEND_INREG, X, Shape.Width.OF_TYPE),
            op(Isd.SRA, op(Isd.SHL, X, spare), spare)));
    for (List<Opcode> pair : List.of(List.of(Isd.ROTL, Isd.ROTR), List.of(Isd.ROTR, Isd.ROTL))) {
      all.add(
          new Rewrite(
              "it becomes a rotation the other way",
              op(pair.get(0), X, ANY),
              op(pair.get(1), X, new Shape.Computed((c, bits) -> -c & (bits - 1))),
              Guard.handled(pair.get(1))));
      all.add(
          new Rewrite(
              "it becomes a rotation the other way",
              op(pair.get(0), X, Y),
              op(pair.get(1), X, op(Isd.SUB, ZERO, Y).typedAsY()),
              Guard.handled(pair.get(1))));
      boolean left = pair.get(0) == Isd.ROTL;
      Shape along =
          op(left ? Isd.SHL : Isd.SRL, X, new Shape.Computed((c, bits) -> c & (bits - 1)));
      Shape against =
          op(left ? Isd.SRL : Isd.SHL, X, new Shape.Computed((c, bits) -> -c & (bits - 1)));
      all.add(always("it becomes two shifts", op(pair.get(0), X, ANY), op(Isd.OR, along, against)));
    }
    all.add(count(Isd.CTLZ_ZERO_POISON, Isd.CTLZ));
    all.add(count(Isd.CTTZ_ZERO_POISON, Isd.CTTZ));
    all.add(remainder(Isd.SREM, Isd.SDIV, Isd.SDIVREM));
    all.add(remainder(Isd.UREM, Isd.UDIV, Isd.UDIVREM));
    all.add(
        new Rewrite(
            "it becomes an fadd of an fneg",
            op(Isd.FSUB, X, Y),
            op(Isd.FADD, X, op(Isd.FNEG, Y)),
            Guard.when(
                "both are handled", site -> site.handles(Isd.FADD).and(site.handles(Isd.FNEG)))));
    all.add(
        new Rewrite(
            "it becomes the greater of the value and its negation",
            op(Isd.ABS, X),
            op(Isd.SMAX, X, op(Isd.SUB, ZERO, X)),
            Guard.when(
                "SMAX and SUB are Legal",
                site -> site.has(Isd.SMAX, Action.LEGAL).and(site.has(Isd.SUB, Action.LEGAL)))));
    Shape sign = op(Isd.SRA, X, new Shape.Computed((c, bits) -> bits - 1));
    all.add(
        new Rewrite(
            "it becomes a shift, an xor and a subtraction",
            op(Isd.ABS, X),
            op(Isd.SUB, op(Isd.XOR, X, sign), sign),
            Guard.when("UMIN is not Legal", site -> site.has(Isd.UMIN, Action.LEGAL).not())));
    return List.copyOf(all);
  }

  private static Rewrite count(Opcode partial, Opcode total) {
    return new Rewrite(
        "it becomes the count that is defined for zero",
        op(partial, X),
        op(total, X),
        Guard.handled(total));
  }

  private static Rewrite remainder(Opcode remainder, Opcode division, Opcode both) {
    return new Rewrite(
        "it becomes a division, a multiplication and a subtraction",
        op(remainder, X, Y),
        op(Isd.SUB, X, op(Isd.MUL, op(division, X, Y), Y)),
        Guard.when(
            division.bareName() + " is handled and " + both.bareName() + " is not",
            site -> site.handles(division).and(site.handles(both).not())));
  }
}
