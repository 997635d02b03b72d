package dev.tdlens.server.lsp.index;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The local names at one place, innermost first. Each link adds a symbol or a class's fields. */
public final class LocalNames {
  static final LocalNames FILE = new LocalNames(null, null, null);

  private final @Nullable LocalNames outer;
  private final @Nullable NameTarget symbol;
  private final @Nullable String parentClass;

  private LocalNames(
      @Nullable LocalNames outer, @Nullable NameTarget symbol, @Nullable String parentClass) {
    this.outer = outer;
    this.symbol = symbol;
    this.parentClass = parentClass;
  }

  LocalNames with(NameTarget local) {
    return new LocalNames(this, local, null);
  }

  LocalNames inheriting(String className) {
    return new LocalNames(this, null, className);
  }

  /** What a name means here: one symbol, the fields of that name of all parents, or nothing. */
  public List<NameTarget> find(String name, Declarations declarations) {
    List<String> parents = new ArrayList<>();
    LocalNames link = this;
    while (link != null && (link.symbol == null || !link.symbol.name().equals(name))) {
      if (link.parentClass != null) {
        parents.add(link.parentClass);
      }
      link = link.outer;
    }
    List<NameTarget> fields = declarations.fields(parents, name);
    return !fields.isEmpty() || link == null || link.symbol == null ? fields : List.of(link.symbol);
  }

  /** The same where only a field can be meant. */
  List<NameTarget> fields(String name, Declarations declarations) {
    return find(name, declarations).stream()
        .filter(found -> found.kind() == NameTarget.Kind.FIELD)
        .toList();
  }

  public List<NameTarget> visible(Declarations declarations) {
    List<NameTarget> symbols = new ArrayList<>();
    for (LocalNames link = this; link != null; link = link.outer) {
      if (link.symbol != null) {
        symbols.add(link.symbol);
      } else if (link.parentClass != null) {
        symbols.addAll(declarations.fieldsOf(link.parentClass));
      }
    }
    return symbols;
  }
}
