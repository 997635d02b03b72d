package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A function definition, whose parameters and body are parsed on first use. */
public final class CppFunction {
  /**
   * What stands before the body.
   *
   * @param owner the innermost class or namespace, or the qualifier of the name
   * @param initializers the names that a constructor initialises, with the text of each value
   */
  record Head(
      String owner,
      CodeText.Range name,
      CppType result,
      boolean template,
      boolean constant,
      CodeText.Range parameters,
      List<Initializer> initializers) {}

  /** A base class or field that a constructor initialises, with its arguments' text. */
  public record Initializer(String name, List<String> arguments) {}

  private final SourceFile file;
  private final CodeText code;
  private final Head head;
  private final CodeText.Range extent;
  private @Nullable CppStatement body;
  private @Nullable List<CppExpr.Declare> parameters;

  CppFunction(SourceFile file, CodeText code, Head head, CodeText.Range extent) {
    this.file = file;
    this.code = code;
    this.head = head;
    this.extent = extent;
  }

  public SourceFile file() {
    return file;
  }

  /** The whole file, ready to be searched. */
  public CodeText code() {
    return code;
  }

  /** What lies between the body's braces. */
  public CodeText.Range extent() {
    return extent;
  }

  public String owner() {
    return head.owner();
  }

  public String name() {
    return code.text().substring(head.name().start(), head.name().end());
  }

  /** Where the name stands. */
  public Span span() {
    return new Span(Anchor.startOf(file.path()), head.name().start(), head.name().end());
  }

  public CppType result() {
    return head.result();
  }

  /** Whether it is a {@code const} method. */
  public boolean isConst() {
    return head.constant();
  }

  public List<Initializer> initializers() {
    return head.initializers();
  }

  /** Whether the body has a name, with just these qualifiers. */
  public boolean names(String name) {
    return !code.mentions(name, extent).isEmpty();
  }

  /** Where a regular expression matches the body, whose comments and strings are blank. */
  public List<MatchResult> matches(Pattern pattern) {
    return code.matches(pattern, extent);
  }

  /** The parameters, unless they are unreadable or the function is a template. */
  public synchronized Optional<List<CppExpr.Declare>> parameters() {
    if (parameters == null && !head.template()) {
      CodeText.Range range = head.parameters();
      parameters =
          range.start() == range.end()
              ? List.of()
              : CppReader.parameters(file.text(), range.start(), range.end());
    }
    return Optional.ofNullable(parameters);
  }

  public synchronized CppStatement body() {
    if (body == null) {
      body = CppReader.body(file.text(), extent.start(), extent.end());
    }
    return body;
  }
}
