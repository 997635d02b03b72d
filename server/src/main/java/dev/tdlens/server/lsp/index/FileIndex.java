package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The names of one file of a program, by position. Any thread may read it. */
public final class FileIndex {
  private final Declarations declarations;
  private final Program.Part part;
  private final List<Occurrence> occurrences;
  private final int longestName;
  private final NavigableMap<Integer, LocalNames> scopes;
  private final List<Location> broken;
  private @Nullable Tokens tokens;
  private @Nullable List<NameLookup> nameLookups;

  FileIndex(Declarations declarations, Program.Part part) {
    StatementResolver resolved = new StatementResolver(declarations, part);
    resolved.occurrences.sort(Comparator.comparingInt(found -> found.location().start()));
    this.declarations = declarations;
    this.part = part;
    this.occurrences = List.copyOf(resolved.occurrences);
    this.longestName =
        occurrences.stream()
            .map(Occurrence::location)
            .mapToInt(at -> at.end() - at.start())
            .max()
            .orElse(0);
    this.scopes = resolved.scopes;
    this.broken = List.copyOf(resolved.broken);
  }

  public SourceFile file() {
    return part.file();
  }

  public List<Statement> statements() {
    return part.statements();
  }

  public synchronized Tokens tokens() {
    if (tokens == null) {
      tokens = part.parsed().tokens();
    }
    return tokens;
  }

  public synchronized List<NameLookup> nameLookups() {
    if (nameLookups == null) {
      nameLookups = NameLookup.in(this);
    }
    return nameLookups;
  }

  public Location locate(Span span) {
    return declarations.program().locate(span);
  }

  /** The global names of the root as part of which the file is read. */
  public Declarations declarations() {
    return declarations;
  }

  /** The statements and body items that do not parse, whose names are only guessed at. */
  public List<Location> broken() {
    return broken;
  }

  /** In the order of the text. */
  public List<Occurrence> occurrences() {
    return occurrences;
  }

  /** The shortest name that holds an offset, or else that ends at it, in all its meanings. */
  public List<Occurrence> occurrencesAt(int offset) {
    int first =
        countUpTo(
            occurrences, occurrence -> occurrence.location().start(), offset - longestName - 1);
    int end = countUpTo(occurrences, occurrence -> occurrence.location().start(), offset + 1);
    List<Occurrence> touching =
        occurrences.subList(first, end).stream().filter(o -> touches(o, offset)).toList();
    Optional<Location> best =
        touching.stream()
            .map(Occurrence::location)
            .min(
                Comparator.comparing((Location place) -> place.end() == offset)
                    .thenComparingInt(place -> place.end() - place.start()));
    return touching.stream().filter(o -> best.equals(Optional.of(o.location()))).toList();
  }

  public Optional<Occurrence> occurrenceAt(int offset) {
    return occurrencesAt(offset).stream().findFirst();
  }

  private static boolean touches(Occurrence occurrence, int offset) {
    int sigil = occurrence.symbol().kind() == NameTarget.Kind.OPERAND ? 1 : 0;
    return occurrence.location().start() - sigil <= offset && offset <= occurrence.location().end();
  }

  public LocalNames scopeAt(int offset) {
    Map.Entry<Integer, LocalNames> scope = scopes.floorEntry(offset);
    return scope == null ? LocalNames.FILE : scope.getValue();
  }

  /** A statement's whole text, which for a block is more than its span. */
  public Location extent(Statement statement) {
    Location head = locate(statement.span());
    if (!(statement instanceof Statement.Let || statement instanceof Statement.Defset)) {
      return head;
    }
    List<Statement> body = Nodes.children(statement);
    int end = body.isEmpty() ? head.end() : extent(body.get(body.size() - 1)).end();
    if (!(statement instanceof Statement.Let let) || let.braced()) {
      int brace = tokens().before(end) + (body.isEmpty() ? 2 : 1);
      if (tokens().kind(brace) == TableGenParser.CLOSE_BRACE) {
        end = tokens().end(brace);
      }
    }
    return new Location(head.file(), head.start(), end);
  }

  /** The statements that hold an offset, outermost first. */
  public List<Statement> statementsAt(int offset) {
    List<Statement> path = new ArrayList<>();
    List<Statement> level = statements();
    while (true) {
      int started = countUpTo(level, statement -> locate(statement.span()).start(), offset);
      Statement last = started == 0 ? null : level.get(started - 1);
      if (last == null || extent(last).end() < offset) {
        return path;
      }
      path.add(last);
      level = Nodes.children(last);
    }
  }

  public Optional<Statement> statementAt(int offset) {
    return statementsAt(offset).stream().reduce((outer, inner) -> inner);
  }

  /** How many items of a sorted list start at or before an offset. */
  private static <T> int countUpTo(List<T> items, ToIntFunction<T> start, int offset) {
    int low = 0;
    int high = items.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (start.applyAsInt(items.get(middle)) <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
