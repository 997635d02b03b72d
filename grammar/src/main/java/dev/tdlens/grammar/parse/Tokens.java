package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The tokens that the preprocessor lets through, by index. Kinds are the constants of {@link
 * TableGenParser}, and the last token is the end of the file.
 */
public final class Tokens {
  private final SourceFile file;
  private byte[] kinds;
  private int[] starts;
  private int[] ends;
  private String[] words;
  private int size;

  /** The tokens that directly follow a preprocessor directive. */
  final BitSet afterDirective = new BitSet();

  final List<TextError> problems = new ArrayList<>();
  final List<Location> inactive = new ArrayList<>();
  final List<DirectiveComment> directiveComments = new ArrayList<>();
  final Transcript transcript;
  boolean read;

  Tokens(SourceFile file, Transcript transcript) {
    this.file = file;
    this.transcript = transcript;
    int capacity = Math.min(file.text().length() / 6 + 16, 1 << 20);
    kinds = new byte[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
    words = new String[capacity];
  }

  public static Tokens scan(SourceFile file, PreprocessorHost environment) {
    return Scanner.scan(file, new Transcript(environment, List.of()));
  }

  void add(int kind, int start, int end, String word) {
    if (size == kinds.length) {
      int capacity = size + size / 2;
      kinds = Arrays.copyOf(kinds, capacity);
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      words = Arrays.copyOf(words, capacity);
    }
    kinds[size] = (byte) kind;
    starts[size] = start;
    ends[size] = end;
    words[size++] = word;
  }

  void report(TextError problem) {
    if (problems.size() < SyntaxLimits.ERRORS_PER_FILE) {
      problems.add(problem);
    }
  }

  public SourceFile file() {
    return file;
  }

  /** Whether the text was scanned at all, and not refused for its size or its encoding. */
  public boolean wasRead() {
    return read;
  }

  public int size() {
    return size;
  }

  /** The kind of a token; end of file for an index out of range. */
  public int kind(int index) {
    return index >= 0 && index < size ? kinds[index] : TableGenParser.EOF;
  }

  public int start(int index) {
    return starts[index];
  }

  public int end(int index) {
    return ends[index];
  }

  /** A name without its sigil, a string's value, or what is wrong with an invalid token. */
  public String word(int index) {
    return words[index];
  }

  public String text(int index) {
    return file.text().substring(starts[index], ends[index]);
  }

  public Location location(int index) {
    return new Location(file, starts[index], ends[index]);
  }

  /** The last token that starts before an offset, or -1. */
  public int before(int offset) {
    int found = Arrays.binarySearch(starts, 0, size, offset);
    return found >= 0 ? found - 1 : -found - 2;
  }

  /** The bang operator that starts at an offset, or -1. */
  public int operatorAt(int offset) {
    int at = before(offset + 1);
    return kind(at) == TableGenParser.OPERATOR && starts[at] == offset ? at : -1;
  }

  /** The bang operator whose own parentheses are the innermost around an offset, or -1. */
  public int operatorAround(int offset) {
    int depth = 0;
    for (int at = before(offset); at >= 0 && kind(at) != TableGenParser.SEMICOLON; at--) {
      if (kind(at) == TableGenParser.CLOSE_PAREN) {
        depth++;
      } else if (kind(at) == TableGenParser.OPEN_PAREN && depth-- == 0) {
        return kind(at - 1) == TableGenParser.OPERATOR ? at - 1 : -1;
      }
    }
    return -1;
  }

  /** The stretches that {@code #ifdef} and its kin leave out. */
  public List<Location> inactiveRegions() {
    return List.copyOf(inactive);
  }
}
