package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private record Site(Statement.DefDecl def, List<Statement.Let> lets, boolean needed) {}

  private static final Question<Map<Span, Site>> SITES =
      RuleContext.question("lone defs", backend -> index(backend.program()));

  private static final Question.Family<Def, Optional<LoneDef>> OF_DEF =
      RuleContext.family(
          "statement of a def",
          (backend, def) ->
              Optional.ofNullable(backend.ask(SITES).get(def.span()))
                  .map(site -> at(site, backend.program())));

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

  private static Map<Span, Site> index(Program program) {
    Map<Span, Site> index = new HashMap<>();
    index(program.root(), program.root().statements(), List.of(), false, index);
    return index;
  }

  private static void index(
      Program.Part part,
      List<Statement> statements,
      List<Statement.Let> lets,
      boolean needed,
      Map<Span, Site> index) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.DefDecl def) {
        index.put(def.head(), new Site(def, lets, needed));
      } else if (statement instanceof Statement.Let let) {
        List<Statement.Let> inner = new ArrayList<>(lets);
        inner.add(0, let);
        index(part, let.body(), let.braced() ? List.of() : inner, needed, index);
      } else if (statement instanceof Statement.If choice) {
        index(part, choice.then(), List.of(), true, index);
        index(part, choice.otherwise(), List.of(), true, index);
      } else if (statement instanceof Statement.Defset set) {
        index(part, set.body(), List.of(), true, index);
      } else if (statement instanceof Statement.Include include) {
        Program.Part included = part.included(include);
        if (included != null) {
          index(included, included.statements(), List.of(), needed, index);
        }
      }
    }
  }

  private static LoneDef at(Site site, Program program) {
    List<BodyItem.Binding> bindings = new ArrayList<>();
    for (BodyItem item : site.def.body()) {
      if (item instanceof BodyItem.Binding binding) {
        bindings.add(0, binding);
      }
    }
    site.lets.forEach(let -> bindings.addAll(let.header().bindings()));

    Span own = site.def.span();
    Location place = program.locate(own);
    SourceFile file = place.file();
    int line = lineStart(file, place.start());
    String lead =
        isBlank(file, line, place.start())
            ? file.lineEnding() + file.text().substring(line, place.start())
            : " ";
    int start =
        site.lets.isEmpty()
            ? place.start()
            : program.locate(site.lets.get(site.lets.size() - 1).span()).start();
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
