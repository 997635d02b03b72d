package dev.tdlens.server.workspace;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Blame;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One rule named in a {@code // tdlens: allow(rule, ...)} comment. It covers the comment's line and
 * the statement that starts or goes on there, or on the next line of code; a block is one
 * statement.
 *
 * @param name where the rule is named
 * @param removal what to delete to be rid of it
 */
record Allowance(Location name, Location removal, int from, int to) {
  private static final Pattern NAME = Pattern.compile("([^\\s,]+)[\\s,]*");

  /** The rules that a comment allows; none if it is another directive. */
  static List<Allowance> in(DirectiveComment directive) {
    if (!directive.name().equals("allow")) {
      return List.of();
    }
    Location rules = directive.argument();
    SourceFile file = rules.file();
    int from = file.offsetOf(file.lineOf(rules.start()), 0);
    int to = Math.max(rules.end(), endOfStatement(file.text(), from));
    List<Allowance> found = new ArrayList<>();
    Matcher name = NAME.matcher(file.text()).region(rules.start(), rules.end());
    while (name.find()) {
      boolean only = name.group(1).equals(rules.text().strip());
      Location removal =
          only ? withItsSpace(directive.comment()) : new Location(file, name.start(), name.end());
      found.add(new Allowance(new Location(file, name.start(1), name.end(1)), removal, from, to));
    }
    return found;
  }

  private static int endOfStatement(String text, int from) {
    Skimmer words = new Skimmer(text, from);
    int depth = 0;
    for (char kind = words.next(); kind != Skimmer.END; kind = words.next()) {
      depth += Skimmer.nesting(kind);
      if (depth <= 0 && (kind == ';' || kind == '}')) {
        break;
      }
    }
    return words.end();
  }

  /** The comment with the space before it, or with its line if it has that to itself. */
  private static Location withItsSpace(Location comment) {
    SourceFile file = comment.file();
    int line = file.lineOf(comment.start());
    int lineStart = file.offsetOf(line, 0);
    int code = file.text().substring(lineStart, comment.start()).stripTrailing().length();
    int end = code == 0 ? file.offsetOf(line + 1, 0) : comment.end();
    return new Location(file, lineStart + code, end);
  }

  /**
   * Whether it names a finding's rule at its place, at a {@code defm} above it, or at its cause.
   */
  boolean covers(Diagnostic finding, Program program) {
    return name.text().equals(finding.code())
        && (covers(finding.span(), program)
            || finding.blame().locations().stream().anyMatch(place -> covers(place, program))
            || (finding.blame().cause() instanceof Span cause && covers(cause, program)));
  }

  private boolean covers(Span span, Program program) {
    Location place = program.locate(span);
    return place.file() == name.file() && from <= place.start() && place.start() < to;
  }

  /** Whether some of what it covers lies in a stretch of text. */
  boolean reaches(Location stretch) {
    return stretch.file() == name.file() && stretch.start() < to && from < stretch.end();
  }

  /** The finding for an allowance that hid nothing. */
  Finding asUnused(Severity severity, Path root) {
    String rule = name.text();
    boolean known = Rules.codes().contains(rule);
    String message =
        known
            ? "No '"
                + rule
                + "' finding is here, so this comment allows nothing. Remove the allowance."
            : "'"
                + rule
                + "' is not a rule that can be allowed."
                + Spelling.hint(rule, Rules.codes());
    Finding.Fix remove =
        new Finding.Fix("Remove the allowance", known, List.of(new Finding.Edit(removal, "")));
    return new Finding(
        Rules.UNUSED_ALLOW.code(),
        severity,
        message,
        name,
        List.of(),
        List.of(remove),
        null,
        List.of(),
        root,
        Finding.Role.FIRST,
        Blame.NONE);
  }
}
