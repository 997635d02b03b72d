package dev.tdlens.compiler.isel.meaning;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Inputs on which a pattern's two sides differ. All values are text.
 *
 * @param corner whether it takes a NaN, an infinity, a zero or rounding to show the difference
 * @param inputs the value of each name and of each load
 * @param actual what the result gives; or, for a dropped value, what the source gives for another
 * @param source the value of each operator of the source, operands first
 * @param result the same for the result
 */
public record Counterexample(
    Fault fault,
    boolean corner,
    Map<String, String> inputs,
    String expected,
    String actual,
    List<NodeText> source,
    List<NodeText> result) {

  /** How the pattern is at odds with the others. */
  public enum Fault {
    /** Its instructions, put together, compute something else. */
    COMPOSED,
    /** More patterns contradict what it says of its one instruction than say the same. */
    OUTVOTED,
    /** As many patterns say the one thing of its instruction as the other. */
    TIED,
    /** The source changes with a value that the result does not use. */
    DROPS_VALUE
  }

  /** A subtree, and its value. */
  public record NodeText(String node, String value) {}

  /** As a clause. */
  public String describe() {
    String given =
        inputs.entrySet().stream()
            .map(input -> input.getKey() + " = " + input.getValue())
            .collect(Collectors.joining(", "));
    return (given.isEmpty() ? "" : "for " + given + ", ")
        + "the source gives "
        + expected
        + (fault == Fault.DROPS_VALUE ? ", but " : ", but the result gives ")
        + actual;
  }
}
