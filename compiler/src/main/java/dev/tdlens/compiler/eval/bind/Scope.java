package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.expand.Draft;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.expand.Signature;
import dev.tdlens.compiler.eval.memo.Cell;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One level of local names. Global names are in the environment. */
final class Scope {
  private record Local(String name, Value value, @Nullable Local earlier) {}

  private enum Kind {
    /** Fields, template parameters, and the variables of {@code !foreach} and its kin. */
    MEMBER,
    DEFVAR,
    LOOP_VARIABLE
  }

  private static final Set<Kind> ALL = EnumSet.allOf(Kind.class);

  private final @Nullable Scope parent;
  private final Kind localKind;
  private @Nullable Draft record;
  private @Nullable Signature signature;
  private @Nullable Local locals;

  /** Holds the locals instead, where the statements that share them are memoised one by one. */
  private @Nullable Cell<Local> sharedLocals;

  private Scope(@Nullable Scope parent, Kind localKind) {
    this.parent = parent;
    this.localKind = localKind;
  }

  /** The scope of a file's own statements, whose variables are global. */
  static Scope outermost() {
    return new Scope(null, Kind.DEFVAR);
  }

  Scope block() {
    return new Scope(this, Kind.DEFVAR);
  }

  /** The scope of a top-level {@code let}'s braces. */
  Scope sharedBlock(Environment environment) {
    Scope scope = block();
    scope.sharedLocals = environment.journal().newCell();
    return scope;
  }

  /** The scope of a def, a class or a multiclass. */
  Scope members(@Nullable Draft fields, @Nullable Signature parameters) {
    Scope scope = block();
    scope.record = fields;
    scope.signature = parameters;
    return scope;
  }

  Scope loop(Variable variable) {
    return binding(variable, Kind.LOOP_VARIABLE).block();
  }

  /** The scope of the last operand of an operator with variables, such as {@code !foreach}. */
  Scope operand(Variable variable) {
    return binding(variable, Kind.MEMBER);
  }

  private Scope binding(Variable variable, Kind kind) {
    Scope scope = new Scope(this, kind);
    scope.locals = new Local(variable.name(), variable, null);
    return scope;
  }

  boolean isOutermost() {
    return parent == null;
  }

  private @Nullable Local locals(Environment environment) {
    return sharedLocals == null ? locals : environment.journal().read(sharedLocals);
  }

  void declare(String name, Value value, Environment environment) {
    Local local = new Local(name, value, locals(environment));
    if (sharedLocals == null) {
      locals = local;
    } else {
      environment.journal().write(sharedLocals, local);
    }
  }

  /** A variable of this very level. */
  @Nullable Value findLocal(String name, Environment environment) {
    for (Local local = locals(environment); local != null; local = local.earlier()) {
      if (local.name().equals(name)) {
        return local.value();
      }
    }
    return null;
  }

  /** Whether an operator around this place has a variable of the name. */
  boolean isOperandVariable(String name, Environment environment) {
    return localKind == Kind.MEMBER
        && (findLocal(name, environment) != null
            || (parent != null && parent.isOperandVariable(name, environment)));
  }

  @Nullable Value find(String name, Environment environment) {
    if (environment.release().has(LanguageTrait.INNERMOST_NAME_WINS)) {
      return find(name, ALL, environment);
    }
    for (Kind kind : ALL) {
      Value found = find(name, Set.of(kind), environment);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Value find(String name, Set<Kind> kinds, Environment environment) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Value found = kinds.contains(scope.localKind) ? scope.findLocal(name, environment) : null;
      if (found == null && kinds.contains(Kind.MEMBER)) {
        found = scope.findMember(name);
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Value findMember(String name) {
    if (record != null) {
      int slot = record.slotOf(name);
      if (slot >= 0) {
        return new Variable(name, record.field(slot).type());
      }
    }
    if (signature == null) {
      return null;
    }
    Signature.Parameter parameter = signature.find(name);
    if (parameter != null) {
      return parameter.variable();
    }
    return name.equals("NAME") ? signature.implicitName() : null;
  }

  /** Every local name in sight, for suggestions. */
  List<String> names(Environment environment) {
    List<String> names = new ArrayList<>();
    for (Scope scope = this; scope != null; scope = scope.parent) {
      for (Local local = scope.locals(environment); local != null; local = local.earlier()) {
        names.add(local.name());
      }
      if (scope.record != null) {
        scope.record.layout(environment).fields().stream()
            .map(Layout.Field::name)
            .forEach(names::add);
      }
      if (scope.signature != null) {
        scope.signature.parameters().stream().map(Signature.Parameter::name).forEach(names::add);
      }
    }
    return names;
  }
}
