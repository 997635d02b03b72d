package dev.tdlens.server.lsp.hover;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintKind;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Names positional arguments, and shows the types that a pattern's nodes are inferred to have. */
public final class InlayHints {
  private final Snapshot snapshot;
  private final Location wanted;
  private final List<InlayHint> hints = new ArrayList<>();

  private InlayHints(Snapshot snapshot, Location wanted) {
    this.snapshot = snapshot;
    this.wanted = wanted;
  }

  public static List<InlayHint> in(Snapshot snapshot, Range range) {
    InlayHints found = new InlayHints(snapshot, Ranges.in(snapshot.file().file(), range));
    Nodes.forEachStatement(snapshot.file().statements(), found::statement);
    return found.hints;
  }

  private void statement(Statement statement) {
    Location place = snapshot.file().locate(statement.span());
    if (place.end() < wanted.start() || place.start() > wanted.end()) {
      return;
    }
    Declarations declarations = snapshot.declarations();
    List<ClassRef> parents = Nodes.parents(statement);
    for (int i = 0; i < parents.size(); i++) {
      argumentNames(parents.get(i), declarations.parent(statement, i));
    }
    Nodes.forEachValue(
        statement,
        value -> {
          if (value instanceof Expr.Instance instance) {
            argumentNames(instance.of(), declarations.classes().get(instance.of().name().text()));
          }
        });
    if (statement instanceof Statement.DefDecl) {
      InferredTypes.of(snapshot.madeBy(statement), snapshot)
          .forEach(
              (node, types) -> {
                if (place.contains(node) && types.size() == 1) {
                  type(node, types.iterator().next());
                }
              });
    }
  }

  /** A lone parameter needs no name, and nor does an argument that is named like its own. */
  private void argumentNames(ClassRef use, @Nullable Declared callee) {
    List<Statement.Parameter> parameters =
        callee == null ? List.of() : Nodes.parameters(callee.statement());
    int count = parameters.size() > 1 ? Math.min(parameters.size(), use.arguments().size()) : 0;
    for (int i = 0; i < count && use.arguments().get(i).name() == null; i++) {
      Location argument = snapshot.file().locate(use.arguments().get(i).span());
      String name = parameters.get(i).name().text();
      if (!argument.text().equalsIgnoreCase(name)) {
        add(argument.start(), name + ":", InlayHintKind.Parameter);
      }
    }
  }

  /** The type follows a node's operator or a leaf, unless the text already says it. */
  private void type(Location node, String type) {
    Tokens tokens = snapshot.file().tokens();
    int first = tokens.before(node.start() + 1);
    boolean dag = tokens.kind(first) == TableGenParser.OPEN_PAREN;
    int head = dag ? first + 1 : first;
    boolean cast =
        tokens.kind(first - 2) == TableGenParser.OPEN_PAREN && tokens.word(first - 1).equals(type);
    if (!cast && !tokens.word(head).equals(type) && !type.equals("Other")) {
      boolean plainOperator =
          dag
              && tokens.kind(head) == TableGenParser.ID
              && tokens.kind(head + 1) != TableGenParser.LESS
              && tokens.kind(head + 1) != TableGenParser.DOT;
      add(plainOperator ? tokens.end(head) : node.end(), ":" + type, InlayHintKind.Type);
    }
  }

  private void add(int offset, String label, InlayHintKind kind) {
    if (wanted.start() <= offset && offset <= wanted.end()) {
      InlayHint hint = new InlayHint(Ranges.position(wanted.file(), offset), Either.forLeft(label));
      hint.setKind(kind);
      hint.setPaddingRight(kind == InlayHintKind.Parameter);
      hints.add(hint);
    }
  }
}
