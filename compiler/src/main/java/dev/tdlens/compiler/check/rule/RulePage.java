package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.text.Span;

/**
 * All that a user can read about a rule. {@code tdlens explain} and the rule reference are made
 * from it, and tests run its examples.
 *
 * @param severity the highest severity that the rule reports with
 * @param summary one sentence
 * @param reason Markdown: what goes wrong, how to mend it, and which way the check errs
 */
public record RulePage(
    String code,
    Group group,
    Severity severity,
    boolean onByDefault,
    String summary,
    String reason,
    Example bad,
    Example good) {

  /**
   * The kind of harm, worst first: wrong code, crashes, dead patterns, slow code and untidiness.
   * Reports for people follow this order, and so do the sections of the reference, where the errors
   * that every build gives come last.
   */
  public enum Group {
    WRONG_CODE("Wrong code"),
    PROPERTIES("Instructions' properties"),
    ENCODINGS("Encodings"),
    FEATURES("Features"),
    AGAINST_THE_CPP("Against the C++"),
    BUILD_ERRORS("Errors of the other back ends"),
    NEVER_MATCHES("Never matches"),
    SCHEDULING("Scheduling"),
    HOUSEKEEPING("Housekeeping"),
    LANGUAGE_ERRORS("Language errors"),
    MACHINE_ERRORS("Errors in the machine"),
    PATTERN_ERRORS("Pattern errors");

    public final String title;

    Group(String title) {
      this.title = title;
    }
  }

  /**
   * Text to append to the backend that all examples share.
   *
   * @param cpp the content of {@code DemoISelLowering.cpp} beside it; empty for no such file
   */
  public record Example(String tablegen, String cpp) {
    public static Example of(String tablegen) {
      return new Example(tablegen, "");
    }
  }

  /** The page of an error. Its examples are empty if no addition to a backend can show it. */
  public static RulePage ofError(
      String code, Group group, String summary, String reason, String bad, String good) {
    return new RulePage(
        code, group, Severity.ERROR, true, summary, reason, Example.of(bad), Example.of(good));
  }

  public boolean hasExamples() {
    return !bad.tablegen().isEmpty() || !bad.cpp().isEmpty();
  }

  /** A finding of this rule at its usual severity. */
  public Diagnostic finding(String message, Span span) {
    return Diagnostic.of(code, severity, message, span);
  }
}
