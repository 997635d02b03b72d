package dev.tdlens.server.lsp.index;

import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.syntax.TypeRef;
import dev.tdlens.grammar.text.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A {@code !cast} or {@code !exists} that finds a def by a computed name.
 *
 * @param names matches every name that the operand's quoted parts allow
 */
public record NameLookup(Location location, String className, Pattern names) {
  private static final String ANYTHING = ".*";

  static List<NameLookup> in(FileIndex file) {
    List<NameLookup> lookups = new ArrayList<>();
    Nodes.forEachStatement(
        file.statements(),
        statement ->
            Nodes.forEachValue(
                statement,
                value -> {
                  if (value instanceof Expr.Bang call
                      && ValueResolver.looksUpRecord(call)
                      && call.type() instanceof TypeRef.Named type
                      && !(call.operands().get(0) instanceof Expr.StringLiteral)) {
                    Pattern names = Pattern.compile(shape(call.operands().get(0), file, false));
                    lookups.add(
                        new NameLookup(file.locate(call.span()), type.name().text(), names));
                  }
                }));
    return lookups;
  }

  private static String shape(Expr name, FileIndex file, boolean afterPaste) {
    if (name instanceof Expr.StringLiteral text) {
      return Pattern.quote(text.value());
    } else if (name instanceof Expr.Name word && afterPaste && !word.name().text().equals("NAME")) {
      boolean bound = file.occurrenceAt(file.locate(word.span()).start()).isPresent();
      return bound ? ANYTHING : word.name().text();
    } else if (name instanceof Expr.Paste
        || (name instanceof Expr.Bang call && call.operator().text().equals("strconcat"))) {
      StringBuilder shape = new StringBuilder();
      List<Expr> parts = Nodes.operands(name);
      for (int i = 0; i < parts.size(); i++) {
        shape.append(
            shape(parts.get(i), file, name instanceof Expr.Paste && (afterPaste || i > 0)));
      }
      return shape.toString().replace(ANYTHING + ANYTHING, ANYTHING);
    } else if (name instanceof Expr.Bang call
        && List.of("if", "cond").contains(call.operator().text())) {
      return shapeOfChoice(call, file);
    }
    return ANYTHING;
  }

  private static String shapeOfChoice(Expr.Bang choice, FileIndex file) {
    int step = choice.operator().text().equals("cond") ? 2 : 1;
    List<String> shapes = new ArrayList<>();
    for (int i = 1; i < choice.operands().size(); i += step) {
      shapes.add(shape(choice.operands().get(i), file, false));
    }
    return shapes.contains(ANYTHING) ? ANYTHING : "(?:" + String.join("|", shapes) + ")";
  }

  /** Whether no part of the name is written at the lookup. */
  public boolean allowsAnyName() {
    return names.pattern().equals(ANYTHING);
  }
}
