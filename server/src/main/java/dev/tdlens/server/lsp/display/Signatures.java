package dev.tdlens.server.lsp.display;

import dev.tdlens.compiler.record.Type;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import dev.tdlens.server.lsp.index.NameTarget;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How symbols are shown in hovers, lists and outlines. */
public final class Signatures {
  private static final int WIDTH = 100;

  private Signatures() {}

  /** The declaration of a class or multiclass, if the symbol is one. */
  static Optional<Declared> template(NameTarget symbol, Declarations declarations) {
    return Optional.ofNullable(
        switch (symbol.kind()) {
          case CLASS -> declarations.classes().get(symbol.name());
          case MULTICLASS -> declarations.multiclasses().get(symbol.name());
          default -> null;
        });
  }

  public static List<String> parameters(Declared template, Declarations declarations) {
    return Nodes.parameters(template.statement()).stream()
        .map(parameter -> Excerpts.shorten(declarations.symbol(parameter).extent().text()))
        .toList();
  }

  public static String of(NameTarget symbol, Declarations declarations) {
    return template(symbol, declarations)
        .map(template -> header(template, declarations))
        .orElseGet(() -> of(symbol));
  }

  private static String header(Declared template, Declarations declarations) {
    NameTarget symbol = template.symbol();
    List<String> parameters = parameters(template, declarations);
    List<String> parents = Declarations.parentNames(template.statement());
    String list = String.join(", ", parameters);
    if (list.length() > WIDTH) {
      list = "\n    " + String.join(",\n    ", parameters);
    }
    return symbol.kind().name().toLowerCase(Locale.ROOT)
        + " "
        + symbol.name()
        + (parameters.isEmpty() ? "" : "<" + list + ">")
        + (parents.isEmpty() ? "" : " : " + String.join(", ", parents));
  }

  private static String of(NameTarget symbol) {
    if (symbol.kind() == NameTarget.Kind.DEF && symbol.type() instanceof Type.RecordOf type) {
      return "def "
          + symbol.name()
          + (type.classes().isEmpty() ? "" : " : " + String.join(", ", type.classes()));
    }
    boolean bare = symbol.extent().equals(symbol.location()) && symbol.type() != null;
    return bare ? symbol.type() + " " + symbol.name() : Excerpts.shorten(symbol.extent().text());
  }
}
