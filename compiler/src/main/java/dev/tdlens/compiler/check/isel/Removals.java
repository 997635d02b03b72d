package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the edits that delete a def. */
final class Removals {
  /** The statements that make one anonymous def and nothing else, by the heads of their defs. */
  private static final Question<Map<Span, Span>> STATEMENTS =
      RuleContext.question("removable statements", backend -> index(backend.program()));

  private static final Question.Family<Def, Optional<Diagnostic.Edit>> REMOVAL =
      RuleContext.family("removal", Removals::removal);

  private Removals() {}

  /** Deletes an anonymous def whose statement makes nothing else; null for any other def. */
  static Diagnostic.@Nullable Edit of(Def def, RuleContext backend) {
    return def.isAnonymous() && def.locations().size() == 1
        ? backend.ask(REMOVAL.about(def)).orElse(null)
        : null;
  }

  private static Optional<Diagnostic.Edit> removal(RuleContext backend, Def def) {
    return Optional.ofNullable(backend.ask(STATEMENTS).get(def.span()))
        .map(statement -> new Diagnostic.Edit(withItsLines(statement, backend.program()), ""));
  }

  private static Map<Span, Span> index(Program program) {
    Map<Span, Span> index = new HashMap<>();
    index(program.root(), program.root().statements(), index);
    return index;
  }

  private static void index(Program.Part part, List<Statement> statements, Map<Span, Span> index) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.DefDecl def && def.name() == null) {
        index.put(def.head(), def.span());
      } else if (statement instanceof Statement.Let let && let.braced()) {
        index(part, let.body(), index);
      } else if (statement instanceof Statement.Include include) {
        Program.Part included = part.included(include);
        if (included != null) {
          index(included, included.statements(), index);
        }
      }
    }
  }

  /** Widens a statement to whole lines if it has them to itself. */
  private static Span withItsLines(Span statement, Program program) {
    Location place = program.locate(statement);
    SourceFile file = place.file();
    int from = file.offsetOf(file.lineOf(place.start()), 0);
    int to = file.offsetOf(file.lineOf(place.end()) + 1, 0);
    boolean alone =
        file.text().substring(from, place.start()).isBlank()
            && file.text().substring(place.end(), to).isBlank();
    return alone ? new Span(Anchor.startOf(file.path()), from, to) : statement;
  }
}
