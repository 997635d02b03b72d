package dev.tdlens.server.workspace;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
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
  private static final Pattern COMMENT = Pattern.compile("//\\s*tdlens:\\s*allow\\(([^)\\n]*)\\)");
  private static final Pattern NAME = Pattern.compile("([^\\s,]+)[\\s,]*");

  static List<Allowance> in(SourceFile file) {
    String text = file.text();
    List<Allowance> found = new ArrayList<>();
    if (!text.contains("tdlens:")) {
      return found;
    }
    Matcher comment = COMMENT.matcher(text);
    while (comment.find()) {
      int from = file.offsetOf(file.lineOf(comment.start()), 0);
      int to = Math.max(comment.end(), endOfStatement(text, from));
      Matcher name = NAME.matcher(text).region(comment.start(1), comment.end(1));
      while (name.find()) {
        boolean only = name.group(1).equals(comment.group(1).strip());
        Location removal =
            only
                ? wholeComment(file, comment.start())
                : new Location(file, name.start(), name.end());
        found.add(new Allowance(new Location(file, name.start(1), name.end(1)), removal, from, to));
      }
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
  private static Location wholeComment(SourceFile file, int start) {
    int line = file.lineOf(start);
    int lineStart = file.offsetOf(line, 0);
    int code = file.text().substring(lineStart, start).stripTrailing().length();
    int end = code == 0 ? file.offsetOf(line + 1, 0) : file.offsetOf(line, Integer.MAX_VALUE);
    return new Location(file, lineStart + code, end);
  }

  boolean covers(String code, int offset) {
    return from <= offset && offset < to && name.text().equals(code);
  }

  /** The finding for an allowance that hid nothing. */
  Finding asUnused(Severity severity, Path root) {
    String rule = name.text();
    boolean known = Rules.codes().contains(rule);
    String message =
        known
            ? "No '" + rule + "' finding is here, so this comment allows nothing. Remove it."
            : "'"
                + rule
                + "' is not a rule that can be allowed."
                + Spelling.hint(rule, Rules.codes());
    Finding.Fix remove =
        new Finding.Fix("Remove the allowance", known, List.of(new Finding.Edit(removal, "")));
    return new Finding(
        Rules.UNUSED_ALLOW.code(), severity, message, name, List.of(), List.of(remove), null, root);
  }
}
