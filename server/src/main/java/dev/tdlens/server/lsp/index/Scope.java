package dev.tdlens.server.lsp.index;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The local names at one place, innermost first. Each link adds a symbol or a class's fields. */
public final class Scope {
  static final Scope FILE = new Scope(null, null, null);

  private final @Nullable Scope outer;
  private final @Nullable Symbol symbol;
  private final @Nullable String parentClass;

  private Scope(@Nullable Scope outer, @Nullable Symbol symbol, @Nullable String parentClass) {
    this.outer = outer;
    this.symbol = symbol;
    this.parentClass = parentClass;
  }

  Scope with(Symbol local) {
    return new Scope(this, local, null);
  }

  Scope inheriting(String className) {
    return new Scope(this, null, className);
  }

  /** What a name means here: one symbol, the fields of that name of all parents, or nothing. */
  public List<Symbol> find(String name, Declarations declarations) {
    List<String> parents = new ArrayList<>();
    Scope link = this;
    while (link != null && (link.symbol == null || !link.symbol.name().equals(name))) {
      if (link.parentClass != null) {
        parents.add(link.parentClass);
      }
      link = link.outer;
    }
    List<Symbol> fields = declarations.fields(parents, name);
    return !fields.isEmpty() || link == null || link.symbol == null ? fields : List.of(link.symbol);
  }

  /** The same where only a field can be meant. */
  List<Symbol> fields(String name, Declarations declarations) {
    return find(name, declarations).stream()
        .filter(found -> found.kind() == Symbol.Kind.FIELD)
        .toList();
  }

  public List<Symbol> visible(Declarations declarations) {
    List<Symbol> symbols = new ArrayList<>();
    for (Scope link = this; link != null; link = link.outer) {
      if (link.symbol != null) {
        symbols.add(link.symbol);
      } else if (link.parentClass != null) {
        symbols.addAll(declarations.fieldsOf(link.parentClass));
      }
    }
    return symbols;
  }
}
