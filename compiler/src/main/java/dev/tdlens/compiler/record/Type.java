package dev.tdlens.compiler.record;

import java.util.List;

/** The type of a value or field. {@code toString} gives TableGen's notation. */
public sealed interface Type {
  Type BIT = Simple.BIT;
  Type INT = Simple.INT;
  Type STRING = Simple.STRING;
  Type DAG = Simple.DAG;

  enum Simple implements Type {
    BIT("bit"),
    INT("int"),
    STRING("string"),
    DAG("dag");

    private final String keyword;

    Simple(String keyword) {
      this.keyword = keyword;
    }

    @Override
    public String toString() {
      return keyword;
    }
  }

  record Bits(int width) implements Type {
    @Override
    public String toString() {
      return "bits<" + width + ">";
    }
  }

  record ListOf(Type element) implements Type {
    @Override
    public String toString() {
      return "list<" + element + ">";
    }
  }

  /** Records that derive from all of some classes, which are named in sorted order. */
  record RecordOf(List<String> classes) implements Type {
    @Override
    public String toString() {
      return classes.size() == 1 ? classes.get(0) : "{" + String.join(", ", classes) + "}";
    }
  }
}
