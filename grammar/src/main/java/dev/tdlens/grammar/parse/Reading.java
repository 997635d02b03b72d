package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Anchor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The state of one pass over a file's tokens: its position, its units and its errors. */
final class Reading {
  final Tokens tokens;
  final TokenCursor cursor;
  final RuleParser rules;
  final Recovery recovery;
  final List<Unit> units = new ArrayList<>();
  final List<TextError> problems;

  /** Where the paths start of the includes that stand in a record's body. */
  final Set<Integer> bodyIncludes = new HashSet<>();

  /** Builds for the unit being read. */
  NodeBuilder build;

  private final OldUnits old;
  private boolean selfContained;
  private int statements;
  private int lastErrorToken = -1;

  Reading(Tokens tokens, OldUnits old) {
    this.tokens = tokens;
    this.old = old;
    this.cursor = new TokenCursor(tokens);
    this.rules = new RuleParser(tokens, cursor);
    this.recovery = new Recovery(tokens);
    this.problems = new ArrayList<>(tokens.problems);
    this.build = new NodeBuilder(tokens, Anchor.startOf(tokens.file().path()), 0);
  }

  int position() {
    return cursor.index();
  }

  int next() {
    return cursor.LA(1);
  }

  boolean skip(int kind) {
    boolean found = next() == kind;
    if (found) {
      cursor.consume();
    }
    return found;
  }

  /** Reads what starts here as a unit, giving the previous version's object if nothing changed. */
  <T> T unit(Class<T> type, Supplier<T> reader) {
    int first = position();
    Unit unit = old.takeAt(tokens.start(first));
    if (unit != null && type.isInstance(unit.node()) && fits(unit, first)) {
      unit = unit.movedTo(tokens.start(first));
      cursor.seek(first + unit.tokens());
    } else {
      unit = readAndMatch(reader);
    }
    units.add(unit);
    return type.cast(unit.node());
  }

  /** Whether the unit still ends where it did: what follows it may now be taken in. */
  private boolean fits(Unit unit, int first) {
    int end = first + unit.tokens();
    return end < tokens.size()
        && tokens.end(end - 1) - tokens.start(first) == unit.end() - unit.start()
        && tokens.kind(end) != TableGenParser.ELSE
        && tokens.kind(end) != TableGenParser.SEMICOLON;
  }

  private Unit readAndMatch(Supplier<?> reader) {
    int first = position();
    Unit fresh = read(Anchor.movable(tokens.file().path()), reader);
    Unit twin = old.takeByText(tokens.file().text(), fresh.start(), fresh.end());
    if (twin == null) {
      return fresh;
    }
    // Equal text may still parse otherwise, under other macros or before other broken text.
    cursor.seek(first);
    Unit again = read(twin.anchor(), reader);
    cursor.seek(first + fresh.tokens());
    return again.node().equals(twin.node())
        ? new Unit(
            twin.node(),
            twin.anchor(),
            fresh.start(),
            fresh.end(),
            fresh.tokens(),
            fresh.selfContained())
        : fresh;
  }

  private Unit read(Anchor anchor, Supplier<?> reader) {
    int first = position();
    int start = tokens.start(first);
    build = new NodeBuilder(tokens, anchor, start);
    selfContained = true;
    Object node = reader.get();
    int end = position();
    int directive = tokens.afterDirective.nextSetBit(first + 1);
    boolean plain = selfContained && (directive < 0 || directive >= end);
    return new Unit(node, anchor, start, tokens.end(end - 1), end - first, plain);
  }

  void noteBodyInclude(int pathToken) {
    bodyIncludes.add(tokens.start(pathToken));
    selfContained = false;
  }

  /** Records an error, unless one at that token or after it is known: the first is the cause. */
  void report(SyntaxError error) {
    selfContained = false;
    if (error.firstToken > lastErrorToken && problems.size() < SyntaxLimits.ERRORS_PER_FILE) {
      lastErrorToken = error.firstToken;
      int start = tokens.start(error.firstToken);
      problems.add(
          new TextError(error.kind, error.explanation, start, tokens.end(error.lastToken)));
    }
  }

  /** Reports the error of what starts at a token, and moves past the rest of it. */
  Statement.Broken abandon(int first, SyntaxError error) {
    report(error);
    int end = isPastLimit() ? giveUp(first) : recovery.endOfBroken(first, error.firstToken);
    cursor.seek(end);
    int name = recovery.declaredName(first, end);
    return new Statement.Broken(
        name < 0 ? null : build.exprs.identifier(name), build.exprs.span(first, end - 1));
  }

  /** Notes that a statement starts, and refuses it past the limit. */
  void countStatement() {
    if (++statements > SyntaxLimits.STATEMENTS_PER_FILE) {
      throw new SyntaxError(TextError.Kind.LIMIT, limitMessage(), position(), position());
    }
  }

  private boolean isPastLimit() {
    return statements > SyntaxLimits.STATEMENTS_PER_FILE
        || problems.size() >= SyntaxLimits.ERRORS_PER_FILE;
  }

  private int giveUp(int first) {
    if (problems.get(problems.size() - 1).kind() != TextError.Kind.LIMIT) {
      problems.add(
          new TextError(
              TextError.Kind.LIMIT, limitMessage(), tokens.start(first), tokens.end(first)));
    }
    lastErrorToken = tokens.size();
    return tokens.size() - 1;
  }

  private String limitMessage() {
    String limit =
        statements > SyntaxLimits.STATEMENTS_PER_FILE
            ? SyntaxLimits.STATEMENTS_PER_FILE + " statements"
            : SyntaxLimits.ERRORS_PER_FILE + " errors";
    return "The file passes the limit of " + limit + " here, and the rest of it is not read.";
  }

  /** Takes the brace that closes the one at {@code open}, or reports that it is missing. */
  boolean close(int open) {
    if (skip(TableGenParser.CLOSE_BRACE)) {
      return true;
    }
    int line = tokens.file().lineOf(tokens.start(open)) + 1;
    report(SyntaxError.expected("'}' to close the '{' on line " + line, tokens, position()));
    return false;
  }

  void rejectSemicolonAfterBody() {
    if (skip(TableGenParser.SEMICOLON)) {
      report(new SyntaxError("A body in braces takes no ';' after it.", position() - 1));
    }
  }
}
