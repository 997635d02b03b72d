package dev.tdlens.compiler.record;

import java.util.List;

/**
 * The type of a value or field. {@code toString} gives TableGen's notation.
 *
 * <p>Equality is written out because the generated one is slow until it has been compiled.
 */
public sealed interface Type {
  Type BIT = Simple.BIT;
  Type INT = Simple.INT;
  Type STRING = Simple.STRING;
  Type DAG = Simple.DAG;
  RecordOf ANY_RECORD = new RecordOf(List.of());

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

    @Override
    public boolean equals(Object other) {
      return other instanceof Bits that && width == that.width;
    }

    @Override
    public int hashCode() {
      return width;
    }
  }

  record ListOf(Type element) implements Type {
    @Override
    public String toString() {
      return "list<" + element + ">";
    }

    @Override
    public boolean equals(Object other) {
      return this == other || (other instanceof ListOf that && element.equals(that.element));
    }

    @Override
    public int hashCode() {
      return element.hashCode() + 1;
    }
  }

  /** Records that derive from all of some classes, which are named in sorted order. */
  record RecordOf(List<String> classes) implements Type {
    @Override
    public String toString() {
      return classes.size() == 1 ? classes.get(0) : "{" + String.join(", ", classes) + "}";
    }

    @Override
    public boolean equals(Object other) {
      return this == other || (other instanceof RecordOf that && classes.equals(that.classes));
    }

    @Override
    public int hashCode() {
      return classes.hashCode();
    }
  }
}
