package dev.tdlens.compiler.isel.fold;

import static dev.tdlens.compiler.isel.fold.Rewrites.ALL_ONES;
import static dev.tdlens.compiler.isel.fold.Rewrites.ONE;
import static dev.tdlens.compiler.isel.fold.Rewrites.ZERO;
import static dev.tdlens.compiler.isel.fold.Rewrites.always;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.X;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.Y;
import static dev.tdlens.compiler.isel.fold.Shape.op;

import dev.tdlens.compiler.machine.node.Isd;
import java.util.List;
import java.util.stream.Stream;

/** The folds that drop operations without effect. None has a guard. */
public final class Cancellations {
  public static final List<Rewrite> ALL =
      Stream.of(fixed(), idle(), undone()).flatMap(List::stream).toList();

  private Cancellations() {}

  private static List<Rewrite> fixed() {
    String effect = "an operation whose result is fixed becomes that constant";
    return List.of(
        always(effect, op(Isd.SUB, X, X), ZERO),
        always(effect, op(Isd.XOR, X, X), ZERO),
        always(effect, op(Isd.MUL, X, ZERO), ZERO),
        always(effect, op(Isd.AND, X, ZERO), ZERO),
        always(effect, op(Isd.OR, X, ALL_ONES), ALL_ONES));
  }

  private static List<Rewrite> idle() {
    String effect = "an operation that changes nothing is dropped";
    return List.of(
        always(effect, op(Isd.AND, X, X), X),
        always(effect, op(Isd.OR, X, X), X),
        always(effect, op(Isd.SDIV, X, ONE), X),
        always(effect, op(Isd.ROTL, X, ZERO), X),
        always(effect, op(Isd.ROTR, X, ZERO), X),
        always(effect, op(Isd.ABS, op(Isd.ABS, X)), op(Isd.ABS, X)),
        always(effect, op(Isd.FABS, op(Isd.FABS, X)), op(Isd.FABS, X)));
  }

  private static List<Rewrite> undone() {
    String sum = "an addition and a subtraction of the same value cancel";
    String signs = "two negated operands cancel";
    return List.of(
        always(sum, op(Isd.SUB, op(Isd.ADD, X, Y), Y), X),
        always(sum, op(Isd.SUB, op(Isd.ADD, Y, X), Y), X),
        always(sum, op(Isd.ADD, op(Isd.SUB, X, Y), Y), X),
        always(sum, op(Isd.ADD, Y, op(Isd.SUB, X, Y)), X),
        always("two byte swaps cancel", op(Isd.BSWAP, op(Isd.BSWAP, X)), X),
        always("two bit reversals cancel", op(Isd.BITREVERSE, op(Isd.BITREVERSE, X)), X),
        always(signs, op(Isd.FMUL, op(Isd.FNEG, X), op(Isd.FNEG, Y)), op(Isd.FMUL, X, Y)),
        always(signs, op(Isd.FDIV, op(Isd.FNEG, X), op(Isd.FNEG, Y)), op(Isd.FDIV, X, Y)));
  }
}
