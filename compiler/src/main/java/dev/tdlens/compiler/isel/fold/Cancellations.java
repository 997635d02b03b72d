package dev.tdlens.compiler.isel.fold;

import static dev.tdlens.compiler.isel.fold.Rewrites.ALL_ONES;
import static dev.tdlens.compiler.isel.fold.Rewrites.ONE;
import static dev.tdlens.compiler.isel.fold.Rewrites.ZERO;
import static dev.tdlens.compiler.isel.fold.Rewrites.always;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.X;
import static dev.tdlens.compiler.isel.fold.Shape.Variable.Y;
import static dev.tdlens.compiler.isel.fold.Shape.op;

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
        always(effect, op("SUB", X, X), ZERO),
        always(effect, op("XOR", X, X), ZERO),
        always(effect, op("MUL", X, ZERO), ZERO),
        always(effect, op("AND", X, ZERO), ZERO),
        always(effect, op("OR", X, ALL_ONES), ALL_ONES));
  }

  private static List<Rewrite> idle() {
    String effect = "an operation that changes nothing is dropped";
    return List.of(
        always(effect, op("AND", X, X), X),
        always(effect, op("OR", X, X), X),
        always(effect, op("SDIV", X, ONE), X),
        always(effect, op("ROTL", X, ZERO), X),
        always(effect, op("ROTR", X, ZERO), X),
        always(effect, op("ABS", op("ABS", X)), op("ABS", X)),
        always(effect, op("FABS", op("FABS", X)), op("FABS", X)));
  }

  private static List<Rewrite> undone() {
    String sum = "an addition and a subtraction of the same value cancel";
    String signs = "two negated operands cancel";
    return List.of(
        always(sum, op("SUB", op("ADD", X, Y), Y), X),
        always(sum, op("SUB", op("ADD", Y, X), Y), X),
        always(sum, op("ADD", op("SUB", X, Y), Y), X),
        always(sum, op("ADD", Y, op("SUB", X, Y)), X),
        always("two byte swaps cancel", op("BSWAP", op("BSWAP", X)), X),
        always("two bit reversals cancel", op("BITREVERSE", op("BITREVERSE", X)), X),
        always(signs, op("FMUL", op("FNEG", X), op("FNEG", Y)), op("FMUL", X, Y)),
        always(signs, op("FDIV", op("FNEG", X), op("FNEG", Y)), op("FDIV", X, Y)));
  }
}
