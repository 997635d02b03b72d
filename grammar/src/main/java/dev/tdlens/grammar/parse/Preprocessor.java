package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.text.Location;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Obeys the directives of one file, and moves the scanner past the text that they leave out. */
final class Preprocessor {
  private static final List<String> DIRECTIVES =
      List.of("#ifdef", "#ifndef", "#else", "#endif", "#define");

  /** An open conditional. It is {@code active} if it and all those around it let text through. */
  private record Branch(boolean active, boolean elseIsActive, boolean isElse, int start) {}

  private final Tokens tokens;
  private final String text;
  private final Deque<Branch> open = new ArrayDeque<>();
  private int at;
  private boolean commentsEnd = true;

  Preprocessor(Tokens tokens) {
    this.tokens = tokens;
    this.text = tokens.file().text();
  }

  /** Obeys the directive at an offset; returns where scanning goes on, or -1 if there is none. */
  int obey(int start) {
    String directive = directiveAt(start);
    if (directive == null) {
      return -1;
    }
    tokens.afterDirective.set(tokens.size());
    obey(directive, start);
    if (!isActive()) {
      skipInactive();
    }
    return at;
  }

  private void obey(String directive, int start) {
    at = start + directive.length();
    switch (directive) {
      case "#define" -> {
        String macro = macroName(directive, start);
        if (macro != null) {
          tokens.transcript.define(macro);
        }
      }
      case "#else" -> turn(start);
      case "#endif" -> {
        if (open.poll() == null) {
          report("This #endif has no #ifdef or #ifndef to close.", start, at);
        }
      }
      default -> {
        String macro = macroName(directive, start);
        boolean outer = isActive();
        boolean holds =
            outer
                && (macro == null
                    || tokens.transcript.isDefined(macro) == directive.equals("#ifdef"));
        open.push(new Branch(holds, outer && !holds, false, start));
      }
    }
    finishLine(directive);
  }

  void finishFile() {
    Branch branch = open.peek();
    if (branch != null) {
      int line = tokens.file().lineOf(branch.start()) + 1;
      report(
          "The file ends before the #endif for the conditional on line " + line + ".",
          text.length(),
          text.length());
    }
  }

  private void turn(int start) {
    Branch branch = open.peek();
    if (branch == null) {
      report("This #else has no #ifdef or #ifndef before it.", start, at);
    } else if (branch.isElse()) {
      report("This conditional already has an #else.", start, at);
    } else {
      open.pop();
      open.push(new Branch(branch.elseIsActive(), false, true, branch.start()));
    }
  }

  private boolean isActive() {
    return open.isEmpty() || open.getFirst().active();
  }

  private void skipInactive() {
    int first = Math.min(Characters.lineEnd(text, at) + 1, text.length());
    int last = first;
    while (!isActive() && at < text.length()) {
      last = Math.min(Characters.lineEnd(text, at) + 1, text.length());
      at = last;
      skipBlanksAndComments();
      String directive = directiveAt(at);
      if (directive != null && !directive.equals("#define")) {
        obey(directive, at);
      }
    }
    tokens.inactive.add(new Location(tokens.file(), first, isActive() ? last : text.length()));
  }

  private @Nullable String directiveAt(int start) {
    for (String directive : DIRECTIVES) {
      int end = start + directive.length();
      if (text.startsWith(directive, start)
          && (endsLine(end) || isBlank(end) || text.startsWith("/*", end))) {
        return directive;
      }
    }
    return null;
  }

  private @Nullable String macroName(String directive, int start) {
    while (isBlank(at)) {
      at++;
    }
    int first = at;
    if (at == text.length() || !Characters.startsWord(text.charAt(at))) {
      at = Characters.lineEnd(text, at);
      report("A macro's name must follow " + directive + ".", start, start + directive.length());
      return null;
    }
    while (at < text.length() && Characters.continuesWord(text.charAt(at))) {
      at++;
    }
    return text.substring(first, at);
  }

  private void finishLine(String directive) {
    skipBlanksAndComments();
    if (!endsLine(at)) {
      int end = Characters.lineEnd(text, at);
      int shown = at + text.substring(at, end).stripTrailing().length();
      report("Only a comment may follow this " + directive + " on its line.", at, shown);
      at = end;
    }
  }

  private void skipBlanksAndComments() {
    while (isBlank(at) || (commentsEnd && text.startsWith("/*", at))) {
      int end = isBlank(at) ? at + 1 : Characters.commentEnd(text, at);
      if (end < 0) {
        commentsEnd = false;
        report(Scanner.OPEN_COMMENT, at, at + 2);
        end = Characters.lineEnd(text, at);
      }
      at = end;
    }
  }

  private boolean isBlank(int offset) {
    return offset < text.length() && (text.charAt(offset) == ' ' || text.charAt(offset) == '\t');
  }

  private boolean endsLine(int offset) {
    return offset == text.length()
        || text.charAt(offset) == '\n'
        || text.charAt(offset) == '\r'
        || text.startsWith("//", offset);
  }

  private void report(String message, int start, int end) {
    tokens.report(new TextError(TextError.Kind.PREPROCESSOR, message, start, end));
  }
}
