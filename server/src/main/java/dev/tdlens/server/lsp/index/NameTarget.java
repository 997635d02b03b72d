package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.record.Type;
import dev.tdlens.grammar.text.Location;
import org.jspecify.annotations.Nullable;

/**
 * What a name stands for.
 *
 * @param location the name in its declaration; for a kind that has none, the use at hand
 * @param extent the whole declaration
 * @param type the type of the name as a value, where syntax tells it
 */
public record NameTarget(
    Kind kind, String name, Location location, Location extent, @Nullable Type type) {

  /** The sorts of names. */
  public enum Kind {
    CLASS,
    MULTICLASS,
    /** A def whose whole name is written in one place. */
    DEF,
    /** A name that no statement declares as such: a defm or a paste may put it together. */
    COMPOSED_DEF,
    /** What a def or defm contributes to names that are put together. */
    NAME_PART,
    FIELD,
    /** A field whose class syntax does not tell. */
    UNKNOWN_FIELD,
    PARAMETER,
    VARIABLE,
    DEFSET,
    TYPE_ALIAS,
    /** A {@code $name} in a dag. */
    OPERAND,
    FILE,
    BANG_OPERATOR
  }

  static NameTarget at(Kind kind, String name, Location location) {
    return new NameTarget(kind, name, location, location, null);
  }

  public boolean isDeclared() {
    return kind != Kind.COMPOSED_DEF && kind != Kind.UNKNOWN_FIELD && kind != Kind.BANG_OPERATOR;
  }

  public boolean isSame(NameTarget other) {
    return kind == other.kind
        && name.equals(other.name)
        && (!isDeclared() || location.equals(other.location));
  }
}
