package dev.tdlens.compiler.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The classes and fields of a record, without the values. Records built alike share one. */
public final class Layout {
  /** A declared field; {@code mayStayOpen} is the {@code field} keyword. */
  public record Field(String name, Type type, boolean mayStayOpen) {}

  /** No classes and no fields. */
  public static final Layout EMPTY =
      new Layout(List.of(), Map.of(), Ancestry.NONE, new int[0], Type.ANY_RECORD);

  private final List<Field> fields;
  private final Map<String, Integer> slots;
  private final Ancestry ancestry;

  /**
   * The places in {@link #superclasses} of the classes that were empty when they were inherited.
   */
  private final int[] forward;

  private final Type.RecordOf type;

  private Layout(
      List<Field> fields,
      Map<String, Integer> slots,
      Ancestry ancestry,
      int[] forward,
      Type.RecordOf type) {
    this.fields = fields;
    this.slots = slots;
    this.ancestry = ancestry;
    this.forward = forward;
    this.type = type;
  }

  /** This layout with more fields at its end. */
  public Layout withFields(List<Field> added) {
    if (added.isEmpty()) {
      return this;
    }
    List<Field> all = new ArrayList<>(fields);
    Map<String, Integer> index = new HashMap<>(slots);
    for (Field field : added) {
      index.put(field.name(), all.size());
      all.add(field);
    }
    return new Layout(List.copyOf(all), index, ancestry, forward, type);
  }

  /** This layout with one more parent class, and with those of its fields that are new. */
  public Layout withParent(String className, Layout parent) {
    List<Field> added = new ArrayList<>();
    if (!fields.isEmpty()) {
      for (Field field : parent.fields) {
        if (slotOf(field.name()) < 0) {
          added.add(field);
        }
      }
    }
    Layout merged = fields.isEmpty() ? parent : withFields(added);
    List<String> direct = new ArrayList<>(type.classes());
    direct.add(className);
    Collections.sort(direct);
    return new Layout(
        merged.fields,
        merged.slots,
        new Ancestry(ancestry, parent.ancestry, className),
        forwardWith(parent),
        new Type.RecordOf(List.copyOf(direct)));
  }

  private int[] forwardWith(Layout parent) {
    int[] added =
        parent.fields.isEmpty() && parent.ancestorCount() == 0 ? new int[] {0} : parent.forward;
    if (added.length == 0) {
      return forward;
    }
    int[] all = Arrays.copyOf(forward, forward.length + added.length);
    for (int i = 0; i < added.length; i++) {
      all[forward.length + i] = ancestorCount() + added[i];
    }
    return all;
  }

  public List<Field> fields() {
    return fields;
  }

  /** The index of a field, or -1. */
  public int slotOf(String name) {
    Integer slot = slots.get(name);
    return slot == null ? -1 : slot;
  }

  /** All ancestors, each after its own. */
  public List<String> superclasses() {
    return ancestry.list();
  }

  /** The length of {@link #superclasses}, which need not be written out for this. */
  public int ancestorCount() {
    return ancestry.size();
  }

  public boolean isA(String className) {
    return ancestry.contains(className);
  }

  /** Whether an ancestor was no more than a forward declaration when it was inherited. */
  public boolean mayGainAncestors() {
    return forward.length > 0;
  }

  /** All ancestors, with those that forward-declared ones got when they were completed. */
  public List<String> superclasses(Function<String, @Nullable Layout> completions) {
    return superclasses(completions, new HashSet<>());
  }

  /** A class may be completed with one of its own descendants, so the walk notes where it is. */
  private List<String> superclasses(
      Function<String, @Nullable Layout> completions, Set<String> inside) {
    List<String> all = superclasses();
    for (int i = forward.length - 1; i >= 0; i--) {
      String name = superclasses().get(forward[i]);
      Layout completed = completions.apply(name);
      if (completed != null && inside.add(name)) {
        all = new ArrayList<>(all);
        all.addAll(forward[i], completed.superclasses(completions, inside));
        inside.remove(name);
      }
    }
    return all;
  }

  /** As {@link #isA(String)}, counting the ancestors that were gained later. */
  public boolean isA(String className, Function<String, @Nullable Layout> completions) {
    if (isA(className)) {
      return true;
    }
    List<String> all = mayGainAncestors() ? superclasses(completions) : superclasses();
    return all != superclasses() && all.contains(className);
  }

  /** The type that names the direct parents. */
  public Type.RecordOf type() {
    return type;
  }
}
