package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of a file, parsed under one set of macros. It is immutable and keeps no tokens. */
public final class ParsedFile {
  /** What a file holds, which depends on where it is included. */
  public enum Content {
    STATEMENTS,
    BODY_ITEMS
  }

  private final SourceFile file;
  private final Content content;
  private final boolean wasRead;
  private final List<Statement> statements;
  private final List<BodyItem> bodyItems;
  private final List<TextError> problems;
  private final List<DirectiveComment> directiveComments;
  private final List<Location> inactiveRegions;
  private final List<Transcript.Call> calls;
  private final Set<Integer> bodyIncludes;
  private final List<Unit> units;
  private final IdentityHashMap<Anchor, Unit> unitsByAnchor;

  private ParsedFile(Tokens tokens, Content content, OldUnits old) {
    Reading reading = new Reading(tokens, old);
    this.file = tokens.file();
    this.content = content;
    this.wasRead = tokens.wasRead();
    this.statements =
        content == Content.STATEMENTS ? new StatementReader(reading).file() : List.of();
    this.bodyItems = content == Content.BODY_ITEMS ? new BodyReader(reading).file() : List.of();
    this.problems = List.copyOf(reading.problems);
    this.directiveComments = List.copyOf(tokens.directiveComments);
    this.inactiveRegions = tokens.inactiveRegions();
    this.calls = tokens.transcript.calls();
    this.bodyIncludes = reading.bodyIncludes;
    this.units = reading.units;
    this.unitsByAnchor = new IdentityHashMap<>(units.size());
    for (Unit unit : units) {
      unitsByAnchor.put(unit.anchor(), unit);
    }
  }

  /** Parses tokens, keeping the objects of the units that an earlier version also has. */
  public static ParsedFile parse(Tokens tokens, Content content, @Nullable ParsedFile previous) {
    OldUnits old =
        previous == null || previous.content != content
            ? new OldUnits(List.of(), "", "")
            : new OldUnits(previous.units, previous.file.text(), tokens.file().text());
    return new ParsedFile(tokens, content, old);
  }

  /** Parses a file on its own, with no macro defined. */
  public static ParsedFile parse(SourceFile file) {
    return parse(Tokens.scan(file, PreprocessorHost.NONE), Content.STATEMENTS, null);
  }

  /**
   * Tells an environment of this file's directives and includes, as a scan would. Returns nothing
   * if this parse holds there too, and otherwise the tokens that the file has there.
   */
  public Optional<Tokens> replay(PreprocessorHost environment) {
    for (int i = 0; i < calls.size(); i++) {
      if (!calls.get(i).repeat(environment)) {
        return Optional.of(Scanner.scan(file, new Transcript(environment, calls.subList(0, i))));
      }
    }
    return Optional.empty();
  }

  /** Scans again for the tokens that were parsed. */
  public Tokens tokens() {
    return Scanner.scan(file, new Transcript(PreprocessorHost.NONE, calls));
  }

  public SourceFile file() {
    return file;
  }

  /** As {@link Tokens#wasRead}, without another scan. */
  public boolean wasRead() {
    return wasRead;
  }

  public Content content() {
    return content;
  }

  public List<Statement> statements() {
    return statements;
  }

  public List<BodyItem> bodyItems() {
    return bodyItems;
  }

  public List<TextError> problems() {
    return problems;
  }

  /** The {@code // tdlens:} comments in the active text, in order. */
  public List<DirectiveComment> directiveComments() {
    return directiveComments;
  }

  /** The stretches that {@code #ifdef} and its kin leave out. */
  public List<Location> inactiveRegions() {
    return inactiveRegions;
  }

  /** The macros that {@code #ifdef} and {@code #ifndef} ask about in the active text. */
  public List<String> testedMacros() {
    return callsOf(Transcript.Test.class).map(Transcript.Test::macro).toList();
  }

  public List<String> definedMacros() {
    return callsOf(Transcript.Define.class).map(Transcript.Define::macro).toList();
  }

  private <T> Stream<T> callsOf(Class<T> kind) {
    return calls.stream().filter(kind::isInstance).map(kind::cast);
  }

  /** What is expected of the file whose quoted path starts at an offset of this one. */
  public Content contentIncludedAt(int pathStart) {
    return bodyIncludes.contains(pathStart) ? Content.BODY_ITEMS : Content.STATEMENTS;
  }

  /** Where a span stands, or null if its anchor is not in this version of the file. */
  public @Nullable Location locate(Span span) {
    Unit unit = unitsByAnchor.get(span.anchor());
    return unit == null
        ? null
        : new Location(file, unit.start() + span.start(), unit.start() + span.end());
  }
}
