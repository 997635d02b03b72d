package dev.tdlens.compiler.record;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished record. Once evaluation has published it, it never changes, and an edit that does not
 * affect it leaves the very same object in the next {@link Records}; so a def is a sound key for
 * caching whatever is computed from it and from the defs that its fields reach.
 *
 * <p>Its ID, and the number in an anonymous def's name, belong to {@link Records}, since any edit
 * above it changes them.
 */
public final class Def extends Value {
  private final @Nullable String name;
  private final Layout layout;
  private final Value[] values;
  private final List<Span> locations;
  private final @Nullable History history;
  private final int serial;

  /**
   * The evaluator keeps the array until the record is resolved, since fields may name their own
   * def.
   */
  public Def(
      @Nullable String name,
      Layout layout,
      Value[] values,
      List<Span> locations,
      @Nullable History history,
      int serial) {
    super(name);
    this.name = name;
    this.layout = layout;
    this.values = values;
    this.locations = locations;
    this.history = history;
    this.serial = serial;
  }

  /** The def's name; or its {@link #label} where {@link Records#nameOf} would give a number. */
  public String name() {
    return name == null ? label() : name;
  }

  public boolean isAnonymous() {
    return name == null;
  }

  /** Whether its author named the def. An anonymous {@code defm} numbers the names of its defs. */
  public boolean hasOwnName() {
    return name != null && !Records.holdsGenerated(name);
  }

  /** The def in a message: its own name, or else its class, as in {@code ImmLeaf<...>}. */
  public String label() {
    List<String> classes = layout.superclasses();
    if (name != null && hasOwnName()) {
      return name;
    }
    return classes.isEmpty() ? "anonymous" : classes.get(classes.size() - 1) + "<...>";
  }

  public boolean isNamed(String wanted) {
    return wanted.equals(name);
  }

  public boolean isA(String className) {
    return layout.isA(className);
  }

  public Layout layout() {
    return layout;
  }

  /** A small number that no other live def of the same evaluator has. It implies no order. */
  public int serial() {
    return serial;
  }

  /** The head of the {@code def}, or the whole {@code Class<...>} value, that made it. */
  public Span span() {
    return locations.get(0);
  }

  /** {@link #span}, then each {@code defm} that led to it, innermost first. */
  public List<Span> locations() {
    return locations;
  }

  public @Nullable History history() {
    return history;
  }

  /** The declarations and lets that wrote a field, oldest first. */
  public List<History.Write> writesTo(String field) {
    return History.writesTo(field, history);
  }

  /** The last {@code let} of a field in or around this def, as opposed to one in a class of it. */
  public @Nullable Span ownLetOf(String field) {
    for (History step = history; step != null; step = step.earlier()) {
      if (step instanceof History.Write write && write.field().equals(field)) {
        return write.span();
      }
    }
    return null;
  }

  public Value valueAt(int slot) {
    return values[slot];
  }

  /** A field's value, or null when there is no such field. */
  public @Nullable Value find(String field) {
    int slot = layout.slotOf(field);
    return slot < 0 ? null : values[slot];
  }

  /** Whether the field exists and is not {@code ?}. */
  public boolean isSet(String field) {
    Value value = find(field);
    return value != null && value != UnsetValue.UNSET;
  }

  /** Whether a bit field exists and is 1. */
  public boolean has(String flag) {
    return find(flag) == BitValue.ONE;
  }

  /** A string field's text; empty if the field is missing or unset. */
  public String text(String field) {
    return find(field) instanceof StringValue text ? text.value() : "";
  }

  /** The defs in a list field; none if the field is missing or holds something else. */
  public List<Def> defsIn(String field) {
    return find(field) instanceof ListValue list
        ? list.elements().stream().filter(Def.class::isInstance).map(Def.class::cast).toList()
        : List.of();
  }

  /** This and the getters below throw {@link FieldException} for a missing or unfit field. */
  public Value get(String field) {
    Value value = find(field);
    if (value == null || value == FailedValue.FAILED) {
      throw unfit(field, "is missing");
    }
    return value;
  }

  public boolean bit(String field) {
    return as(BitValue.class, "a bit", field, get(field)).value();
  }

  public long integer(String field) {
    return as(IntValue.class, "an integer", field, get(field)).value();
  }

  public String string(String field) {
    return as(StringValue.class, "a string", field, get(field)).value();
  }

  public Def def(String field) {
    return as(Def.class, "a def", field, get(field));
  }

  public DagValue dag(String field) {
    return as(DagValue.class, "a dag", field, get(field));
  }

  public BitsValue bits(String field) {
    return as(BitsValue.class, "bits", field, get(field));
  }

  public ListValue list(String field) {
    return as(ListValue.class, "a list", field, get(field));
  }

  public List<Def> defs(String field) {
    return listOf(Def.class, "a def", field);
  }

  public List<String> strings(String field) {
    return listOf(StringValue.class, "a string", field).stream().map(StringValue::value).toList();
  }

  public List<Long> integers(String field) {
    return listOf(IntValue.class, "an integer", field).stream().map(IntValue::value).toList();
  }

  private <T extends Value> List<T> listOf(Class<T> kind, String kindName, String field) {
    ListValue list = list(field);
    List<T> elements = new ArrayList<>(list.size());
    for (int i = 0; i < list.size(); i++) {
      elements.add(as(kind, kindName, field, list.get(i)));
    }
    return elements;
  }

  private <T extends Value> T as(Class<T> kind, String kindName, String field, Value value) {
    if (!kind.isInstance(value)) {
      throw unfit(field, "holds " + value + " where " + kindName + " is needed");
    }
    return kind.cast(value);
  }

  /** The error for a field that a reader cannot use; {@code problem} is as in "is missing". */
  public FieldException unfit(String field, String problem) {
    if (find(field) == FailedValue.FAILED) {
      return new FieldException(Diagnostic.error(FieldException.FOLLOW_ON, field, span()));
    }
    String owner = name == null ? "this record" : "'" + name + "'";
    return new FieldException(
        error(
            FieldException.BAD_FIELD,
            FieldException.opening(field) + owner + " " + problem + ".",
            span()));
  }

  /** An error at a place in this def's source, which also points at each {@code defm} above it. */
  public Diagnostic error(String code, String message, Span place) {
    return Diagnostic.error(code, message, place)
        .instantiatedAt(locations.subList(1, locations.size()));
  }

  @Override
  public Type.RecordOf type() {
    return layout.type();
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append(names.nameOf(this));
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return serial * 0x9E3779B9;
  }
}
