package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.eval.memo.Ticket;
import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.grammar.text.Span;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code Class<arguments>} as a value. Equal instances stand for one anonymous def. */
public final class Instance extends Term.Shared {
  /**
   * What was written, apart from the arguments' values.
   *
   * @param positional how many arguments have no name
   * @param named the parameters that the other arguments are for
   */
  public record Site(Type.RecordOf type, int positional, List<Variable> named, Span span) {}

  private final Site site;
  private final Value[] arguments;

  private Instance(Site site, Value[] arguments) {
    super(0, arguments);
    this.site = site;
    this.arguments = arguments;
  }

  /** The def, once the arguments have no free variables, and until then a term. */
  public static Value of(Site site, Value[] arguments, World world) {
    Instance instance = new Instance(site, arguments);
    return FreeVariables.anyIn(instance) ? instance : world.instantiate(instance);
  }

  public Site site() {
    return site;
  }

  public String className() {
    return site.type().classes().get(0);
  }

  /** A copy of the arguments' values. */
  public Value[] arguments() {
    return Value.copyOf(arguments);
  }

  @Override
  public Type type() {
    return site.type();
  }

  @Override
  Value rewrite(Substitution substitution) {
    Watching watching = new Watching(substitution);
    Value[] results = watching.applyAll(arguments);
    if (results == arguments) {
      return this;
    }
    Instance instance = new Instance(site, results);
    return watching.metUnknown || FailedValue.taints(instance)
        ? instance
        : substitution.world.instantiate(instance);
  }

  /**
   * Notes whether working out the arguments met any variable that stays unknown. That holds the def
   * back even if the variable then drops out, as in LLVM's VarDefInit::resolveReferences. It is
   * never the last chance, since the def will have a last resolution of its own.
   */
  private static final class Watching extends Substitution.View {
    boolean metUnknown;

    Watching(Substitution outer) {
      super(outer, false, Pending.VARIABLES | Pending.GENERATED_NAME);
    }

    @Override
    @Nullable Value valueOf(Variable variable) {
      Value value = outer.affects(variable) ? outer.valueOf(variable) : null;
      metUnknown = metUnknown || value == null || FreeVariables.anyIn(value);
      return value;
    }

    @Override
    Ticket successorOf(Ticket ticket) {
      Ticket successor = super.successorOf(ticket);
      metUnknown |= successor == ticket;
      return successor;
    }
  }

  @Override
  Value[] parts() {
    return arguments;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append(className()).append('<');
    for (int i = 0; i < arguments.length; i++) {
      out.append(i == 0 ? "" : ", ");
      if (i >= site.positional()) {
        out.append('"').append(site.named().get(i - site.positional()).name()).append("\": ");
      } else if (names.uses(LanguageTrait.LABELLED_ARGUMENTS)) {
        out.append(i).append(": ");
      }
      arguments[i].appendTo(out, names);
    }
    out.append('>');
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Instance that
        && className().equals(that.className())
        && site.named().equals(that.site.named())
        && Arrays.equals(arguments, that.arguments);
  }

  @Override
  public int hashCode() {
    return 31 * className().hashCode() + Arrays.hashCode(arguments);
  }
}
