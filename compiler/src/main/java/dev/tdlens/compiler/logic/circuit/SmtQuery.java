package dev.tdlens.compiler.logic.circuit;

import static java.util.stream.Collectors.joining;

import dev.tdlens.compiler.logic.BitFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks a solver, in SMT-LIB, whether some input makes a wire true. */
public final class SmtQuery {
  /**
   * What the solver found. With no example and no proof, it gave up.
   *
   * @param impossible whether it proved that there is no such input
   * @param example such an input, confirmed by evaluating the circuit
   */
  public record Reply(boolean impossible, @Nullable Valuation example) {}

  private static final Pattern VALUE = Pattern.compile("\\(\\s*w(\\d+)\\s+#([xb])(\\p{XDigit}+)");

  private final StringBuilder script =
      new StringBuilder("(set-option :produce-models true)\n(set-logic ALL)\n");
  private final Map<String, String> functions = new HashMap<>();
  private int decisions;

  private SmtQuery() {}

  public static Reply ask(SmtSolver solver, Wire goal) {
    if (goal.is(0)) {
      return new Reply(true, null);
    }
    String answer = solver.run(new SmtQuery().write(goal)).strip();
    if (!answer.startsWith("sat")) {
      return new Reply(answer.startsWith("unsat"), null);
    }
    Map<Wire, Long> given = new HashMap<>();
    for (Matcher value = VALUE.matcher(answer); value.find(); ) {
      given.put(
          goal.circuit.all().get(Integer.parseInt(value.group(1))),
          Long.parseUnsignedLong(value.group(3), value.group(2).equals("x") ? 16 : 2));
    }
    Valuation example = Valuation.of(goal.circuit, given);
    return new Reply(false, example.holds(goal) ? example : null);
  }

  private String write(Wire goal) {
    List<String> free = new ArrayList<>();
    for (Wire wire : goal.circuit.cone(List.of(goal))) {
      define(wire);
      if (wire.gate == Gate.INPUT || wire.gate == Gate.UNKNOWN) {
        free.add(name(wire));
      }
    }
    line("(assert (= %s #b1))\n(check-sat)".formatted(name(goal)));
    if (!free.isEmpty()) {
      line("(get-value (%s))".formatted(String.join(" ", free)));
    }
    return script.toString();
  }

  private void line(String text) {
    script.append(text).append('\n');
  }

  /** A floating-point number has no function to its bits, so those are declared and constrained. */
  private void define(Wire wire) {
    line("(declare-const %s %s)".formatted(name(wire), sort(wire)));
    String real = realValue(wire);
    if (real != null) {
      line("(assert (= %s %s))".formatted(real(wire), real));
    } else if (wire.gate != Gate.INPUT) {
      line("(assert (= %s %s))".formatted(name(wire), value(wire)));
    }
  }

  private static @Nullable String realValue(Wire wire) {
    return switch (wire.gate) {
      case FADD, FMUL, FDIV, FMA, FSQRT, FLOOR, CEILING, NEAREST ->
          call(wire.gate.smt, wire, SmtQuery::real);
      case FRESIZE -> call(conversion(wire.gate.smt, wire) + " RNE", wire, SmtQuery::real);
      case FROM_SIGNED, FROM_UNSIGNED ->
          call(conversion(wire.gate.smt, wire) + " RNE", wire, SmtQuery::name);
      default -> null;
    };
  }

  private String value(Wire wire) {
    String smt = wire.gate.smt;
    Wire[] operands = wire.operands;
    int width = wire.width;
    return switch (wire.gate) {
      case CONSTANT -> "(_ bv" + Long.toUnsignedString(wire.number) + " " + width + ")";
      case UNKNOWN ->
          operands.length == 0 ? declared(wire) : call(declared(wire), wire, SmtQuery::name);
      case FUNCTION -> decisions(wire);
      case EQUAL, BELOW, LESS -> "(ite " + call(smt, wire, SmtQuery::name) + " #b1 #b0)";
      case FLESS, FEQUAL -> "(ite " + call(smt, wire, SmtQuery::real) + " #b1 #b0)";
      case CHOOSE ->
          "(ite (= %s #b1) %s %s)"
              .formatted(name(operands[0]), name(operands[1]), name(operands[2]));
      case MUL_HIGH ->
          extract(
              2 * width - 1,
              width,
              call("bvmul", wire, each -> extend("zero_extend", width, each)));
      case RESIZE, SIGN_EXTEND ->
          width < operands[0].width
              ? extract(width - 1, 0, name(operands[0]))
              : extend(smt, width - operands[0].width, operands[0]);
      case TO_SIGNED, TO_UNSIGNED ->
          call("(_ " + smt + " " + width + ") RTZ", wire, SmtQuery::real);
      default -> call(smt, wire, SmtQuery::name);
    };
  }

  private String declared(Wire unknown) {
    String type = call("", unknown, SmtQuery::sort) + " " + sort(unknown);
    return functions.computeIfAbsent(
        unknown.detail + type,
        key -> {
          line("(declare-fun f%s %s)".formatted(unknown.index, type));
          return "f" + unknown.index;
        });
  }

  private String decisions(Wire wire) {
    Wire argument = wire.operands[0];
    BitFunction function = (BitFunction) Objects.requireNonNull(wire.detail);
    List<String> bits =
        function.rebuild(
            "#b1",
            "#b0",
            (place, ifSet, ifClear) -> {
              int bit = Math.min(place, argument.width - 1);
              String name = "d" + decisions++;
              line("(declare-const %s (_ BitVec 1))".formatted(name));
              line(
                  "(assert (= %s (ite (= %s #b1) %s %s)))"
                      .formatted(name, extract(bit, bit, name(argument)), ifSet, ifClear));
              return name;
            });
    return bits.stream().reduce((low, high) -> "(concat " + high + " " + low + ")").orElseThrow();
  }

  private static String call(String function, Wire wire, Function<Wire, String> operand) {
    return Arrays.stream(wire.operands)
        .map(operand)
        .collect(joining(" ", "(" + function + " ", ")"));
  }

  private static String extract(int high, int low, String from) {
    return "((_ extract " + high + " " + low + ") " + from + ")";
  }

  private static String extend(String how, int by, Wire wire) {
    return "((_ " + how + " " + by + ") " + name(wire) + ")";
  }

  private static String conversion(String function, Wire to) {
    FloatFormat format = FloatFormat.ofWidth(to.width);
    return "(_ " + function + " " + format.exponentBits + " " + (format.fractionBits + 1) + ")";
  }

  private static String real(Wire wire) {
    return "(" + conversion("to_fp", wire) + " " + name(wire) + ")";
  }

  private static String name(Wire wire) {
    return "w" + wire.index;
  }

  private static String sort(Wire wire) {
    return "(_ BitVec " + wire.width + ")";
  }
}
