package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.text.ByteText;
import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.SourceFile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Splits text into the grammar's tokens. What is no token becomes an invalid one that carries its
 * message, so that the parser reports it as the one error of its statement.
 */
final class Scanner {
  static final String OPEN_COMMENT = "This comment is never closed. Comments nest in TableGen.";

  private static final int RECENT_WORDS = 1024;
  private static final Map<String, Integer> KEYWORDS = new HashMap<>();
  private static final int[] PUNCTUATION = new int[128];

  static {
    for (int kind = 1; kind <= TableGenParser.VOCABULARY.getMaxTokenType(); kind++) {
      String quoted = TableGenParser.VOCABULARY.getLiteralName(kind);
      if (quoted != null && quoted.length() == 3) {
        PUNCTUATION[quoted.charAt(1)] = kind;
      } else if (quoted != null) {
        KEYWORDS.put(quoted.substring(1, quoted.length() - 1), kind);
      }
    }
  }

  private final String text;

  /** The text and a few zeros, so that looking ahead needs no bounds check. */
  private final char[] chars;

  private final Tokens tokens;
  private final Preprocessor preprocessor;
  private final String[] recentWords = new String[RECENT_WORDS];
  private final int[] recentKinds = new int[RECENT_WORDS];
  private final boolean mayHaveDirectives;
  private boolean startOfLine = true;

  // Once one is left open, later ones are not searched for their ends: that would be quadratic.
  private boolean commentsEnd = true;
  private boolean codeBlocksEnd = true;

  private Scanner(Tokens tokens) {
    this.tokens = tokens;
    this.text = tokens.file().text();
    this.chars = Arrays.copyOf(text.toCharArray(), text.length() + 3);
    this.preprocessor = new Preprocessor(tokens);
    this.mayHaveDirectives = text.contains(DirectiveComment.MARK);
  }

  static Tokens scan(SourceFile file, Transcript transcript) {
    Tokens tokens = new Tokens(file, transcript);
    int length = file.text().length();
    if (length > SyntaxLimits.FILE_CHARACTERS) {
      String message =
          "This file is larger than the file size limit of %,d characters, and is not read.";
      message = String.format(Locale.ROOT, message, SyntaxLimits.FILE_CHARACTERS);
      tokens.report(new TextError(TextError.Kind.LIMIT, message, 0, 0));
    } else if (ByteText.isWide(file.text())) {
      String message =
          "This file is not UTF-8; it looks like UTF-16, which llvm-tblgen cannot read. Save it as UTF-8.";
      tokens.report(new TextError(TextError.Kind.NOT_UTF8, message, 0, 0));
    } else {
      tokens.read = true;
      new Scanner(tokens).run();
    }
    tokens.add(TableGenParser.EOF, length, length, "");
    return tokens;
  }

  private void run() {
    int at = 0;
    if (chars[0] == '\uFEFF') {
      String message =
          "The file starts with a byte-order mark, which llvm-tblgen rejects."
              + " Save it as UTF-8 without BOM.";
      tokens.report(new TextError(TextError.Kind.BYTE_ORDER_MARK, message, 0, ++at));
    }
    int length = text.length();
    while (at < length) {
      at = next(at);
    }
    preprocessor.finishFile();
  }

  /** Takes what starts at an offset, and returns the offset after it. So do the methods below. */
  private int next(int from) {
    int at = from;
    while (chars[at] == ' ' || chars[at] == '\t') {
      at++;
    }
    char c = chars[at];
    if (Characters.startsWord(c)) {
      return word(at, at, TableGenParser.ID);
    }
    return switch (c) {
      case '\n', '\r' -> {
        startOfLine = true;
        yield at + 1;
      }
      case '/' -> comment(at);
      case '"' -> string(at);
      case '$' ->
          Characters.startsWord(chars[at + 1])
              ? word(at, at + 1, TableGenParser.VARIABLE)
              : invalid(at, at + 1, "A name must follow '$'.");
      case '!' -> operator(at);
      case '#' -> {
        int resume = startOfLine ? preprocessor.obey(at) : -1;
        yield resume >= 0 ? resume : punctuation(at);
      }
      case '[' -> chars[at + 1] == '{' ? codeBlock(at) : punctuation(at);
      case '.' -> dots(at);
      case '-', '+' -> Characters.isDigit(chars[at + 1]) ? decimal(at) : punctuation(at);
      case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> numberOrWord(at);
      default -> at == text.length() ? at : punctuation(at);
    };
  }

  private int punctuation(int at) {
    char c = chars[at];
    if (c < PUNCTUATION.length && PUNCTUATION[c] != 0) {
      return add(PUNCTUATION[c], at, at + 1, "");
    }
    if (ByteText.isStray(text, at)) {
      String shown = String.format(Locale.ROOT, "The byte 0x%02X is not UTF-8", c & 0xFF);
      return invalid(
          at, at + 1, shown + ", and may stand only in a string, a code block or a comment.");
    }
    int point = text.codePointAt(at);
    String shown =
        point > ' ' && point < 127 ? "'" + c + "'" : String.format(Locale.ROOT, "U+%04X", point);
    return invalid(
        at,
        at + Character.charCount(point),
        "The character " + shown + " may stand only in a string, a code block or a comment.");
  }

  private int dots(int at) {
    if (chars[at + 1] != '.') {
      return punctuation(at);
    }
    return chars[at + 2] == '.'
        ? add(TableGenParser.ELLIPSIS, at, at + 3, "")
        : invalid(at, at + 2, "A range is written with three dots.");
  }

  private int comment(int at) {
    if (chars[at + 1] == '/') {
      if (mayHaveDirectives) {
        DirectiveComment.at(tokens.file(), at).ifPresent(tokens.directiveComments::add);
      }
      return Characters.lineEnd(text, at);
    }
    if (chars[at + 1] != '*') {
      return punctuation(at);
    }
    int end = commentsEnd ? Characters.commentEnd(text, at) : -1;
    if (end >= 0) {
      return end;
    }
    if (commentsEnd) {
      tokens.report(new TextError(TextError.Kind.SYNTAX, OPEN_COMMENT, at, at + 2));
    }
    commentsEnd = false;
    return Characters.lineEnd(text, at);
  }

  private int word(int start, int first, int kind) {
    int end = first;
    int hash = 0;
    while (Characters.continuesWord(chars[end])) {
      hash = hash * 31 + chars[end++];
    }
    int slot = (hash ^ (hash >>> 10)) & (RECENT_WORDS - 1);
    String word = recentWords[slot];
    if (word == null || word.length() != end - first || !text.startsWith(word, first)) {
      word = text.substring(first, end).intern();
      recentWords[slot] = word;
      recentKinds[slot] = KEYWORDS.getOrDefault(word, TableGenParser.ID);
    }
    return add(kind == TableGenParser.ID ? recentKinds[slot] : kind, start, end, word);
  }

  private int operator(int at) {
    int end = at + 1;
    while (Characters.isLetter(chars[end])) {
      end++;
    }
    if (end == at + 1) {
      return invalid(at, end, "An operator's name must follow '!'.");
    }
    String name = text.substring(at + 1, end).intern();
    int kind =
        switch (name) {
          case "cond" -> TableGenParser.COND;
          case "switch" -> TableGenParser.SWITCH;
          default -> TableGenParser.OPERATOR;
        };
    return add(kind, at, end, name);
  }

  /** As in TGLexer::LexToken, digits that go on like a hex or binary number never start a name. */
  private int numberOrWord(int at) {
    int end = at + 1;
    while (Characters.isDigit(chars[end])) {
      end++;
    }
    boolean hex = chars[end] == 'x' && Characters.isHexDigit(chars[end + 1]);
    boolean binary = chars[end] == 'b' && isBit(chars[end + 1]);
    if (!hex && !binary && Characters.startsWord(chars[end])) {
      return word(at, at, TableGenParser.ID);
    }
    boolean prefixed = (hex || binary) && end == at + 1 && chars[at] == '0';
    if (prefixed) {
      do {
        end++;
      } while (hex ? Characters.isHexDigit(chars[end]) : isBit(chars[end]));
    }
    return add(prefixed && binary ? TableGenParser.BINARY : TableGenParser.INTEGER, at, end, "");
  }

  private static boolean isBit(char c) {
    return c == '0' || c == '1';
  }

  private int decimal(int at) {
    int end = at + 1;
    while (Characters.isDigit(chars[end])) {
      end++;
    }
    return add(TableGenParser.INTEGER, at, end, "");
  }

  private int string(int start) {
    int end = start + 1;
    boolean escapes = false;
    while (chars[end] != '"') {
      if (chars[end] == '\\' && (chars[end + 1] == '"' || chars[end + 1] == '\\')) {
        escapes = true;
        end++;
      } else if (chars[end] == '\\') {
        escapes = true;
      } else if (chars[end] == '\n' || chars[end] == '\r' || end == text.length()) {
        return invalid(start, end, "This string is not closed on its line.");
      }
      end++;
    }
    return escapes
        ? escapedString(start, end + 1)
        : stringLiteral(start, end + 1, text.substring(start + 1, end));
  }

  private int escapedString(int start, int end) {
    StringBuilder value = new StringBuilder();
    int at = start + 1;
    while (at < end - 1) {
      char c = chars[at++];
      if (c == '\\') {
        int known = "\\'\"tn".indexOf(chars[at++]);
        if (known < 0) {
          return invalid(start, end, "A string's only escapes are \\\\, \\', \\\", \\t and \\n.");
        }
        c = "\\'\"\t\n".charAt(known);
      }
      value.append(c);
    }
    return stringLiteral(start, end, value.toString());
  }

  private int stringLiteral(int start, int end, String value) {
    if (tokens.kind(tokens.size() - 1) == TableGenParser.INCLUDE) {
      tokens.transcript.include(value, start, end);
    }
    return add(TableGenParser.STRING_LITERAL, start, end, value);
  }

  /** As in TGLexer::LexBracket, the character after a closing brace cannot start the terminator. */
  private int codeBlock(int start) {
    int brace = codeBlocksEnd ? text.indexOf('}', start + 2) : -1;
    while (brace >= 0 && chars[brace + 1] != ']') {
      brace = text.indexOf('}', brace + 2);
    }
    if (brace < 0) {
      codeBlocksEnd = false;
      invalid(start, start + 2, "This code block is never closed with '}]'.");
      return Characters.lineEnd(text, start);
    }
    String code = text.substring(start + 2, brace).replace("\r\n", "\n");
    return add(TableGenParser.CODE_BLOCK, start, brace + 2, code);
  }

  private int invalid(int start, int end, String message) {
    return add(TableGenParser.INVALID, start, end, message);
  }

  private int add(int kind, int start, int end, String word) {
    tokens.add(kind, start, end, word);
    startOfLine = false;
    return end;
  }
}
