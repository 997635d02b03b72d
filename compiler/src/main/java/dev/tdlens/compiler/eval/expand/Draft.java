package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.eval.term.Bindings;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.FieldSubstitution;
import dev.tdlens.compiler.eval.term.Subject;
import dev.tdlens.compiler.eval.term.Substitution;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A record under construction: the body of a class, or a def that may still hold variables. */
public final class Draft implements Entry, Subject {
  private Value name;
  private final boolean anonymous;
  private final List<Span> locations;

  /** When the draft was made, which decides the order of record IDs. */
  private final long tick;

  private Layout layout = Layout.EMPTY;

  /**
   * Fields after those of the layout. They join it together, so that no layout is made for each.
   */
  private List<Layout.Field> declared = List.of();

  private Value[] values = {};
  private List<Check> checks = List.of();
  private @Nullable History history;
  private @Nullable Def self;

  public Draft(Value name, boolean anonymous, Span span, long tick) {
    this(name, anonymous, List.of(span), tick);
  }

  private Draft(Value name, boolean anonymous, List<Span> locations, long tick) {
    this.name = name;
    this.anonymous = anonymous;
    this.locations = locations;
    this.tick = tick;
  }

  /** A copy for one expansion. It has no dumps, as in LLVM's copy constructor of Record. */
  Draft copy(@Nullable Span instantiation, Environment environment) {
    List<Span> trail = instantiation == null ? locations : plus(locations, instantiation);
    Draft copy = new Draft(name, anonymous, trail, environment.tick());
    environment.spend(values.length / Long.BYTES + 1);
    copy.layout = layout(environment);
    copy.values = Value.copyOf(values);
    copy.checks = checks.isEmpty() ? checks : checks.stream().filter(c -> !c.isDump()).toList();
    copy.history = history;
    return copy;
  }

  private static <T> List<T> plus(List<T> list, T last) {
    List<T> longer = new ArrayList<>(list.size() + 1);
    longer.addAll(list);
    longer.add(last);
    return List.copyOf(longer);
  }

  public Value name() {
    return name;
  }

  boolean isAnonymous() {
    return anonymous;
  }

  long tick() {
    return tick;
  }

  int size() {
    return values.length;
  }

  /** About how many stored values it is worth. Each {@code defm} above it lengthens its name. */
  long footprint() {
    return values.length + 32L + 24L * locations.size();
  }

  boolean isEmpty() {
    return values.length == 0 && layout.ancestorCount() == 0;
  }

  List<String> superclasses() {
    return layout.superclasses();
  }

  List<Check> checks() {
    return checks;
  }

  @Override
  public List<Span> locations() {
    return locations;
  }

  @Override
  public @Nullable Def self() {
    return self;
  }

  @Override
  public void forEachDraft(Consumer<Draft> action) {
    action.accept(this);
  }

  /** An error on this record, which also points at each {@code defm} above it. */
  Diagnostic error(String code, String message) {
    return Context.errorIn(this, code, message);
  }

  public Layout layout(Environment environment) {
    if (!declared.isEmpty()) {
      layout = environment.layouts().withFields(layout, declared);
      declared = List.of();
    }
    return layout;
  }

  /** The index of a field, or -1. */
  public int slotOf(String field) {
    int slot = layout.slotOf(field);
    for (int i = 0; slot < 0 && i < declared.size(); i++) {
      if (declared.get(i).name().equals(field)) {
        slot = layout.fields().size() + i;
      }
    }
    return slot;
  }

  public Layout.Field field(int slot) {
    int laidOut = layout.fields().size();
    return slot < laidOut ? layout.fields().get(slot) : declared.get(slot - laidOut);
  }

  public Value value(int slot) {
    return values[slot];
  }

  /** Adds a field, which holds {@code ?} until it is set, and returns its slot. */
  public int declare(Layout.Field field) {
    declared = declared.isEmpty() ? new ArrayList<>() : declared;
    declared.add(field);
    values = Arrays.copyOf(values, values.length + 1);
    values[values.length - 1] = UnsetValue.UNSET;
    return values.length - 1;
  }

  /** Sets a field to a value that has been converted for it. */
  public void set(int slot, Value stored, History.Writer writer, Span span, List<Integer> bits) {
    history = new History.Write(field(slot).name(), writer, span, bits, values[slot], history);
    values[slot] = stored;
  }

  public void add(Check check) {
    checks = plus(checks, check);
  }

  /** Takes on the fields and checks of a class, and substitutes the bindings of its parameters. */
  public void inherit(ClassDef parent, Bindings bindings, Span span, Environment environment) {
    Draft body = parent.body();
    String className = parent.signature().name();
    Layout inherited = body.layout(environment);
    Layout before = layout(environment);
    Limit.ANCESTORS.check(1L + before.ancestorCount() + inherited.ancestorCount());
    rejectRepeated(className, inherited, span, environment);
    layout = environment.layouts().withParent(before, className, inherited);
    if (values.length == 0) {
      values = Value.copyOf(body.values);
    } else {
      values = Arrays.copyOf(values, layout.fields().size());
      for (int i = 0; i < body.values.length; i++) {
        merge(inherited.fields().get(i), body.values[i], before, span, environment);
      }
    }
    for (Check check : body.checks) {
      add(check);
    }
    history = new History.Inherit(className, body.history, span, history);
    substitute(bindings.into(environment, this), environment);
  }

  private void rejectRepeated(
      String className, Layout inherited, Span span, Environment environment) {
    if (layout.ancestorCount() == 0) {
      return;
    }
    List<String> brought = List.of(className);
    if (!environment.release().has(LanguageTrait.REPEATED_ANCESTORS)) {
      brought = plus(inherited.superclasses(), className);
    }
    for (String ancestor : brought) {
      if (layout.isA(ancestor, environment::completionOf)) {
        throw Failure.at(
            span, Codes.REDEFINITION, "This record derives from '" + ancestor + "' already.");
      }
    }
  }

  /** A field that the record has already keeps its type and takes the later class's value. */
  private void merge(
      Layout.Field field, Value value, Layout before, Span span, Environment environment) {
    int slot = layout.slotOf(field.name());
    Type type = field(slot).type();
    boolean isNew = slot >= before.fields().size();
    Value stored = isNew ? value : Conversions.store(value, type, span, environment);
    if (stored == null) {
      environment.report(
          Diagnostic.error(
              Codes.TYPE_MISMATCH,
              "This class declares '"
                  + field.name()
                  + "' as "
                  + field.type()
                  + ", but the record has it as "
                  + type
                  + ".",
              span));
    }
    values[slot] = stored == null ? FailedValue.FAILED : stored;
  }

  /** Applies a substitution to the name, the fields and the checks. A field fails on its own. */
  void substitute(Substitution substitution, Environment environment) {
    name = substitution.apply(name);
    for (int slot = 0; slot < values.length; slot++) {
      if (substitution.affects(values[slot])) {
        try {
          values[slot] = rewritten(slot, substitution, environment);
        } catch (Failure failure) {
          environment.report(failure);
          values[slot] = FailedValue.FAILED;
        }
      }
    }
    if (!checks.isEmpty()) {
      substituteChecks(substitution, environment);
    }
  }

  private Value rewritten(int slot, Substitution substitution, Environment environment) {
    Value value = substitution.apply(values[slot]);
    if (value == values[slot]) {
      return value;
    }
    Layout.Field field = field(slot);
    Value stored = Conversions.store(value, field.type(), locations.get(0), environment);
    if (stored == null) {
      Failure.ifTainted(value);
      throw Failure.of(
          error(
              Codes.TYPE_MISMATCH,
              "Field '"
                  + field.name()
                  + "' is "
                  + field.type()
                  + ", but works out to "
                  + Failure.describe(value)
                  + "."));
    }
    return stored;
  }

  private void substituteChecks(Substitution substitution, Environment environment) {
    List<Check> results = new ArrayList<>(checks.size());
    for (Check check : checks) {
      try {
        results.add(check.substitute(substitution));
      } catch (Failure failure) {
        environment.report(failure);
      }
    }
    checks = results;
  }

  /** The substitution of this record's fields for their names. */
  Substitution lastResolution(
      FieldSubstitution.@Nullable Renaming renaming, Environment environment) {
    return new FieldSubstitution(environment, this, layout(environment), values, renaming);
  }

  /** Makes the def, which shares this draft's values while they get their last resolution. */
  Def becomeDef(@Nullable String finalName, int serial, Environment environment) {
    name = UnsetValue.UNSET;
    self = new Def(finalName, layout(environment), values, locations, history, serial);
    return self;
  }

  void fail(int slot) {
    values[slot] = FailedValue.FAILED;
  }
}
