package dev.tdlens.server.workspace;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Blame;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A diagnostic as the user sees it: at its place in the current text, with the severity that the
 * settings give it.
 *
 * @param stops for an error, the back ends of {@code llvm-tblgen} that fail on it
 * @param root the root to replay the evidence in
 */
public record Finding(
    String code,
    Severity severity,
    String message,
    Location location,
    List<Related> related,
    List<Fix> fixes,
    Diagnostic.@Nullable Evidence evidence,
    List<BackEnd> stops,
    Path root,
    Role role,
    Blame blame) {

  /** Which of the places of one cause a finding stands at. */
  public enum Role {
    /** The first, which lists the others. */
    FIRST,
    FURTHER,
    /** That of the pattern which hides the others. Only an editor marks it. */
    WINNER
  }

  /** By place; findings that compare equal say the same thing. */
  static final Comparator<Finding> ORDER =
      Comparator.comparing((Finding finding) -> finding.location.file().path())
          .thenComparingInt(finding -> finding.location.start())
          .thenComparing(Finding::severity)
          .thenComparing(Finding::code)
          .thenComparing(Finding::message)
          .thenComparingInt(f -> f.related.isEmpty() ? 0 : f.related.get(0).location().start());

  /** Errors first, and then what does the most harm. */
  public static final Comparator<Finding> BY_HARM =
      Comparator.comparing(Finding::severity).thenComparing(Finding::harm);

  /**
   * Another place that explains the finding.
   *
   * @param cause whether it brings the finding about, as a winner or a {@code let} does
   */
  public record Related(String message, Location location, boolean cause) {}

  /** A repair as its rule proposes it. It is shown or applied only after a trial. */
  public record Fix(String title, boolean safe, List<Edit> edits) {}

  /** Replaces a range with a text. */
  public record Edit(Location location, String text) {
    public static final Comparator<Edit> IN_TEXT_ORDER =
        Comparator.comparingInt((Edit edit) -> edit.location.start())
            .thenComparingInt(edit -> edit.location.end());

    /** A file's text after some edits of it that do not overlap. */
    public static String apply(SourceFile file, List<Edit> edits) {
      StringBuilder text = new StringBuilder();
      int done = 0;
      for (Edit edit : edits.stream().sorted(IN_TEXT_ORDER).toList()) {
        text.append(file.text(), done, edit.location.start()).append(edit.text);
        done = edit.location.end();
      }
      return text.append(file.text(), done, file.text().length()).toString();
    }
  }

  /** Errors all count alike, so that they stay in the order of the source. */
  private RulePage.Group harm() {
    return Rules.page(code)
        .filter(page -> severity != Severity.ERROR)
        .map(RulePage::group)
        .orElse(RulePage.Group.WRONG_CODE);
  }

  /** For a warning that a pattern is hidden, the mark on the line that hides it. */
  Optional<Finding> atWinner() {
    if (!code.equals("shadowed-pattern") || role != Role.FIRST || severity == Severity.INFO) {
      return Optional.empty();
    }
    String text =
        "This hides the pattern at %s:%d. %s"
            .formatted(location.file().path().getFileName(), location.line(), message);
    List<Related> victim = List.of(new Related("the hidden pattern", location, false));
    return related.stream()
        .filter(Related::cause)
        .map(Related::location)
        .filter(place -> place.file() != location.file() || place.line() != location.line())
        .map(
            place ->
                new Finding(
                    code,
                    Severity.INFO,
                    text,
                    place,
                    victim,
                    fixes,
                    null,
                    stops,
                    root,
                    Role.WINNER,
                    Blame.NONE))
        .findFirst();
  }

  /** This finding in other words, and with other fixes. */
  public Finding with(String text, List<Fix> others) {
    return new Finding(
        code, severity, text, location, related, others, evidence, stops, root, role, blame);
  }

  /** This finding at another place. */
  public Finding at(Location other) {
    return new Finding(
        code, severity, message, other, related, fixes, evidence, stops, root, role, blame);
  }

  static Finding locate(Diagnostic diagnostic, Program program, Path root, Role role) {
    return new Finding(
        diagnostic.code(),
        diagnostic.severity(),
        diagnostic.message(),
        program.locate(diagnostic.span()),
        diagnostic.related().stream()
            .map(
                other ->
                    new Related(
                        other.message(),
                        program.locate(other.span()),
                        other.span().equals(diagnostic.blame().shownBy())))
            .toList(),
        diagnostic.fixes().stream().map(fix -> locate(fix, program)).toList(),
        diagnostic.evidence(),
        diagnostic.stops(),
        root,
        role,
        diagnostic.blame());
  }

  private static Fix locate(Diagnostic.Fix fix, Program program) {
    return new Fix(
        fix.title(),
        fix.safe(),
        fix.edits().stream().map(e -> new Edit(program.locate(e.span()), e.text())).toList());
  }
}
