package dev.tdlens.compiler.isel.fold;

import static dev.tdlens.compiler.isel.fold.Shape.Constant.ANY;
import static dev.tdlens.compiler.isel.fold.Shape.Constant.NEGATED_POWER_OF_TWO;
import static dev.tdlens.compiler.isel.fold.Shape.Constant.POWER_OF_TWO;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.X;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.Y;
import static dev.tdlens.compiler.isel.fold.Shape.op;

import dev.tdlens.compiler.cpp.action.Action;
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
  static final Set<String> COMMUTATIVE =
      Set.of("ADD", "MUL", "MULHS", "MULHU", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX");

  /** The folds, in the order in which they are tried on a node. */
  public static final List<Rewrite> FOLDS = allFolds();

  static final List<Rewrite> EXPANSIONS = allExpansions();

  private static final Map<String, List<Rewrite>> BY_ROOT =
      FOLDS.stream().collect(Collectors.groupingBy(fold -> fold.from().opcode()));

  private Rewrites() {}

  public static List<Rewrite> foldsOf(String opcode) {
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
    all.addAll(signChange("FABS", "AND", MAGNITUDE, "isFAbsFree"));
    all.addAll(signChange("FNEG", "XOR", SIGN, "isFNegFree"));
    return List.copyOf(all);
  }

  private static List<Rewrite> identities() {
    String effect = "an operation that changes nothing is dropped";
    List<Rewrite> all = new ArrayList<>();
    for (String name : List.of("ADD", "SUB", "OR", "XOR", "SHL", "SRL", "SRA")) {
      all.add(always(effect, op(name, X, ZERO), X));
    }
    all.add(always(effect, op("MUL", X, ONE), X));
    all.add(always(effect, op("AND", X, ALL_ONES), X));
    all.add(always("two complements cancel", op("XOR", op("XOR", X, ALL_ONES), ALL_ONES), X));
    return all;
  }

  private static List<Rewrite> arithmetic() {
    return List.of(
        always(
            "a subtraction of a constant becomes an addition of its negation",
            op("SUB", X, ANY),
            op("ADD", X, new Shape.Computed((c, bits) -> -c))),
        always(
            "a multiplication by -1 becomes a negation",
            op("MUL", X, ALL_ONES),
            op("SUB", ZERO, X)),
        always(
            "a multiplication by a power of two becomes a shift",
            op("MUL", X, POWER_OF_TWO),
            op("SHL", X, LOG2)),
        always(
            "a multiplication by a negated power of two becomes a shift and a negation",
            op("MUL", X, NEGATED_POWER_OF_TWO),
            op("SUB", ZERO, op("SHL", X, LOG2))),
        always(
            "an unsigned division by a power of two becomes a shift",
            op("UDIV", X, POWER_OF_TWO),
            op("SRL", X, LOG2)),
        always(
            "an unsigned remainder by a power of two becomes a mask",
            op("UREM", X, POWER_OF_TWO),
            op("AND", X, new Shape.Computed((c, bits) -> c - 1))));
  }

  private static List<Rewrite> negations() {
    String added = "an addition of a negated value becomes a subtraction";
    return List.of(
        always(
            "a subtraction from -1 becomes a complement",
            op("SUB", ALL_ONES, X),
            op("XOR", X, ALL_ONES)),
        always(
            "a complement plus one becomes a negation",
            op("ADD", op("XOR", X, ALL_ONES), ONE),
            op("SUB", ZERO, X)),
        always(
            "the complement of a decrement becomes a negation",
            op("XOR", op("ADD", X, ALL_ONES).usedOnce(), ALL_ONES),
            op("SUB", ZERO, X)),
        always(added, op("ADD", op("SUB", ZERO, Y), X), op("SUB", X, Y)),
        always(added, op("ADD", X, op("SUB", ZERO, Y)), op("SUB", X, Y)),
        always(
            "a subtraction of a negated value becomes an addition",
            op("SUB", X, op("SUB", ZERO, Y)),
            op("ADD", X, Y)));
  }

  private static List<Rewrite> floatingPoint() {
    String added = "an fadd of an fneg becomes an fsub";
    Guard subtracts = Guard.onceLegalizedNeeds("FSUB");
    return List.of(
        new Rewrite(added, op("FADD", X, op("FNEG", Y)), op("FSUB", X, Y), subtracts),
        new Rewrite(added, op("FADD", op("FNEG", Y), X), op("FSUB", X, Y), subtracts),
        always(
            "an fsub of an fneg becomes an fadd", op("FSUB", X, op("FNEG", Y)), op("FADD", X, Y)),
        always(
            "a multiplication by 2.0 becomes an addition",
            op("FMUL", X, new Shape.Real(2)),
            op("FADD", X, X)),
        always("two negations cancel", op("FNEG", op("FNEG", X)), X),
        always("an fneg under an fabs is dropped", op("FABS", op("FNEG", X)), op("FABS", X)));
  }

  private static List<Rewrite> signChange(String change, String logic, Shape mask, String hook) {
    String name = "an " + change.toLowerCase(Locale.ROOT);
    String result = " becomes an integer " + logic.toLowerCase(Locale.ROOT) + " with a mask";
    return List.of(
        new Rewrite(
            "a bitcast of " + name + result,
            op("BITCAST", op(change, X).usedOnce().typedAsX()),
            op(logic, op("BITCAST", X), mask),
            Guard.unlessFree(hook)),
        new Rewrite(
            name + " of a bitcast" + result,
            op(change, op("BITCAST", X).usedOnce()),
            op("BITCAST", op(logic, X, mask).typedAsX()),
            Guard.unlessFree(hook)));
  }

  private static List<Rewrite> allExpansions() {
    Shape spare = new Shape.Computed((c, bits) -> bits - c);
    List<Rewrite> all = new ArrayList<>();
    all.add(
        always(
            "it becomes a shift left and an arithmetic shift right",
            op("SIGN_EXTEND_INREG", X, Shape.Width.OF_TYPE),
            op("SRA", op("SHL", X, spare), spare)));
    for (List<String> pair : List.of(List.of("ROTL", "ROTR"), List.of("ROTR", "ROTL"))) {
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
              op(pair.get(1), X, op("SUB", ZERO, Y).typedAsY()),
              Guard.handled(pair.get(1))));
      boolean left = pair.get(0).equals("ROTL");
      Shape along = op(left ? "SHL" : "SRL", X, new Shape.Computed((c, bits) -> c & (bits - 1)));
      Shape against = op(left ? "SRL" : "SHL", X, new Shape.Computed((c, bits) -> -c & (bits - 1)));
      all.add(always("it becomes two shifts", op(pair.get(0), X, ANY), op("OR", along, against)));
    }
    for (String count : List.of("CTLZ", "CTTZ")) {
      String effect = "it becomes the count that is defined for zero";
      all.add(
          new Rewrite(effect, op(count + "_ZERO_UNDEF", X), op(count, X), Guard.handled(count)));
    }
    all.add(remainder("S"));
    all.add(remainder("U"));
    all.add(
        new Rewrite(
            "it becomes an fadd of an fneg",
            op("FSUB", X, Y),
            op("FADD", X, op("FNEG", Y)),
            Guard.when(
                "both are handled", site -> site.handles("FADD").and(site.handles("FNEG")))));
    all.add(
        new Rewrite(
            "it becomes the greater of the value and its negation",
            op("ABS", X),
            op("SMAX", X, op("SUB", ZERO, X)),
            Guard.when(
                "SMAX and SUB are Legal",
                site -> site.has("SMAX", Action.LEGAL).and(site.has("SUB", Action.LEGAL)))));
    Shape sign = op("SRA", X, new Shape.Computed((c, bits) -> bits - 1));
    all.add(
        new Rewrite(
            "it becomes a shift, an xor and a subtraction",
            op("ABS", X),
            op("SUB", op("XOR", X, sign), sign),
            Guard.when("UMIN is not Legal", site -> site.has("UMIN", Action.LEGAL).not())));
    return List.copyOf(all);
  }

  private static Rewrite remainder(String sign) {
    return new Rewrite(
        "it becomes a division, a multiplication and a subtraction",
        op(sign + "REM", X, Y),
        op("SUB", X, op("MUL", op(sign + "DIV", X, Y), Y)),
        Guard.when(
            sign + "DIV is handled and " + sign + "DIVREM is not",
            site -> site.handles(sign + "DIV").and(site.handles(sign + "DIVREM").not())));
  }
}
