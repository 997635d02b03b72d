package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.diagnostic.Diagnostic;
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

/** Makes the edits that delete a def, in one version of a program. */
final class Removals {
  private final Program program;
  private final Map<Def, Optional<Span>> known;
  private final Map<Def, Optional<Span>> statements = new HashMap<>();
  private @Nullable Map<Span, Span> statementsByHead;

  /** A def keeps its statement for life, so those found in the version before need no search. */
  Removals(Program program, @Nullable Removals before) {
    this.program = program;
    known = before == null ? Map.of() : before.statements;
  }

  /** Deletes an anonymous def whose statement makes nothing else; null for any other def. */
  Diagnostic.@Nullable Edit of(Def def) {
    if (!def.isAnonymous() || def.locations().size() > 1) {
      return null;
    }
    Optional<Span> statement = known.containsKey(def) ? known.get(def) : search(def);
    statements.put(def, statement);
    return statement.map(span -> new Diagnostic.Edit(withItsLines(span), "")).orElse(null);
  }

  private Optional<Span> search(Def def) {
    if (statementsByHead == null) {
      statementsByHead = new HashMap<>();
      index(program.root(), program.root().statements(), statementsByHead);
    }
    return Optional.ofNullable(statementsByHead.get(def.span()));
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
  private Span withItsLines(Span statement) {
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
