package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.parse.ParsedFile;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A {@code def} statement that is in no loop or multiclass, so that an edit of it concerns one
 * record.
 *
 * @param bindings those of its body and of the {@code let}s that hold nothing else, the last to
 *     apply first
 * @param lead the line break and indentation in front of it, or a space if it starts no line
 * @param whole its text with those {@code let}s, and with its lines if it has them to itself; none
 *     in an {@code if} or a {@code defset}, which may need it
 */
public record LoneDef(
    Span head, List<BodyItem.Binding> bindings, String lead, Optional<Span> whole) {
  private record Site(
      Statement.DefDecl def, List<Statement.Let> lets, boolean needed, ParsedFile file) {
    Location locate(Span span) {
      return Objects.requireNonNull(file.locate(span));
    }
  }

  /** One inclusion of a file, and whether an {@code if} or a {@code defset} holds it. */
  private record Inclusion(ParsedFile file, boolean needed) {}

  private static final Question<Map<Path, List<Inclusion>>> INCLUSIONS =
      RuleContext.question(
          "inclusions",
          backend -> {
            Map<Path, List<Inclusion>> all = new HashMap<>();
            include(backend.program().root(), false, all);
            return all;
          });

  private static final Question.Family<Path, List<Inclusion>> INCLUSIONS_OF_FILE =
      RuleContext.family(
          "inclusions of a file",
          (backend, file) -> backend.ask(INCLUSIONS).getOrDefault(file, List.of()));

  private static final Question.Family<Path, Map<Span, Site>> SITES =
      RuleContext.family(
          "lone defs of a file",
          (backend, path) -> {
            Map<Span, Site> sites = new HashMap<>();
            for (Inclusion each : backend.ask(INCLUSIONS_OF_FILE.about(path))) {
              index(each.file, each.file.statements(), List.of(), each.needed, sites);
            }
            return sites;
          });

  private static final Question.Family<Def, Optional<LoneDef>> OF_DEF =
      RuleContext.family(
          "statement of a def",
          (backend, def) ->
              Optional.ofNullable(
                      backend.ask(SITES.about(def.span().anchor().path())).get(def.span()))
                  .map(LoneDef::at));

  public static Optional<LoneDef> of(Def def, RuleContext backend) {
    return def.locations().size() == 1 ? backend.ask(OF_DEF.about(def)) : Optional.empty();
  }

  /** The edit that gives a field a value in this def alone. */
  public Diagnostic.Edit setting(String field, String value) {
    Span start = new Span(head.anchor(), head.start(), head.start());
    return bindings.stream()
        .filter(binding -> binding.name().text().equals(field))
        .findFirst()
        .map(binding -> new Diagnostic.Edit(binding.value().span(), value))
        .orElse(new Diagnostic.Edit(start, "let " + field + " = " + value + " in" + lead));
  }

  private static void include(Program.Part part, boolean needed, Map<Path, List<Inclusion>> all) {
    all.computeIfAbsent(part.file().path(), path -> new ArrayList<>())
        .add(new Inclusion(part.parsed(), needed));
    if (part.includeCount() > 0) {
      follow(part, part.statements(), needed, all);
    }
  }

  private static void follow(
      Program.Part part,
      List<Statement> statements,
      boolean needed,
      Map<Path, List<Inclusion>> all) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.Let let) {
        follow(part, let.body(), needed, all);
      } else if (statement instanceof Statement.Include include) {
        Optional.ofNullable(part.included(include)).ifPresent(inner -> include(inner, needed, all));
      } else {
        neededIn(statement).forEach(body -> follow(part, body, true, all));
      }
    }
  }

  private static void index(
      ParsedFile file,
      List<Statement> statements,
      List<Statement.Let> lets,
      boolean needed,
      Map<Span, Site> index) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.DefDecl def) {
        index.put(def.head(), new Site(def, lets, needed, file));
      } else if (statement instanceof Statement.Let let) {
        List<Statement.Let> inner = new ArrayList<>(lets);
        inner.add(0, let);
        index(file, let.body(), let.braced() ? List.of() : inner, needed, index);
      } else {
        neededIn(statement).forEach(body -> index(file, body, List.of(), true, index));
      }
    }
  }

  /** The bodies of an {@code if} or a {@code defset}. */
  private static List<List<Statement>> neededIn(Statement statement) {
    return statement instanceof Statement.If choice
        ? List.of(choice.then(), choice.otherwise())
        : statement instanceof Statement.Defset set ? List.of(set.body()) : List.of();
  }

  private static LoneDef at(Site site) {
    List<BodyItem.Binding> bindings = new ArrayList<>();
    for (BodyItem item : site.def.body()) {
      if (item instanceof BodyItem.Binding binding) {
        bindings.add(0, binding);
      }
    }
    site.lets.forEach(let -> bindings.addAll(let.header().bindings()));

    Span own = site.def.span();
    Location place = site.locate(own);
    SourceFile file = place.file();
    int line = lineStart(file, place.start());
    String lead =
        isBlank(file, line, place.start())
            ? file.lineEnding() + file.text().substring(line, place.start())
            : " ";
    int start =
        site.lets.isEmpty()
            ? place.start()
            : site.locate(site.lets.get(site.lets.size() - 1).span()).start();
    Location whole = withItsLines(new Location(file, start, place.end()));
    // Counted from the statement, the span stays the same when the text above it moves.
    int shift = own.start() - place.start();
    return new LoneDef(
        site.def.head(),
        bindings,
        lead,
        site.needed
            ? Optional.empty()
            : Optional.of(new Span(own.anchor(), whole.start() + shift, whole.end() + shift)));
  }

  private static Location withItsLines(Location place) {
    SourceFile file = place.file();
    int from = lineStart(file, place.start());
    int to = file.offsetOf(file.lineOf(place.end()) + 1, 0);
    boolean alone = isBlank(file, from, place.start()) && isBlank(file, place.end(), to);
    return alone ? new Location(file, from, to) : place;
  }

  private static boolean isBlank(SourceFile file, int from, int to) {
    return IntStream.range(from, to).allMatch(at -> Character.isWhitespace(file.text().charAt(at)));
  }

  private static int lineStart(SourceFile file, int offset) {
    return file.offsetOf(file.lineOf(offset), 0);
  }
}
