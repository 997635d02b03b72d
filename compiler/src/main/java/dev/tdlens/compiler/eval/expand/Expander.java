package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Bindings;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expands entries under bindings: unrolls loops, takes branches and copies records. */
public final class Expander {
  private final Environment environment;
  private final boolean last;
  private final @Nullable List<Entry> output;
  private final @Nullable Span instantiation;

  /**
   * Makes an expander for one statement.
   *
   * @param last whether no later expansion will come, so that every loop must unroll now
   * @param output where the results go; null to define each record as soon as it is made
   * @param instantiation the {@code defm}'s reference to the multiclass being expanded
   */
  public Expander(
      Environment environment,
      boolean last,
      @Nullable List<Entry> output,
      @Nullable Span instantiation) {
    this.environment = environment;
    this.last = last;
    this.output = output;
    this.instantiation = instantiation;
  }

  /** Each entry fails on its own. */
  public void expand(List<Entry> entries, Bindings bindings) {
    for (int i = 0, count = entries.size(); i < count; i++) {
      try {
        expand(entries.get(i), bindings);
      } catch (Failure failure) {
        environment.lose(failure);
      }
    }
  }

  private void expand(Entry entry, Bindings bindings) {
    environment.spend(1);
    if (entry instanceof Draft draft) {
      Draft copy = draft.copy(instantiation, environment);
      copy.substitute(bindings.into(environment, copy), environment);
      emit(copy);
    } else if (entry instanceof Check check) {
      emit(check.substitute(bindings.into(environment, null)));
    } else if (entry instanceof Entry.Loop loop) {
      unroll(loop, bindings);
    } else {
      decide((Entry.Branch) entry, bindings);
    }
  }

  /** Passes on an entry that has nothing more to be substituted. */
  public void accept(Entry entry) {
    try {
      if (entry instanceof Draft || entry instanceof Check) {
        emit(entry);
      } else {
        expand(entry, Bindings.NONE);
      }
    } catch (Failure failure) {
      environment.lose(failure);
    }
  }

  private void emit(Entry entry) {
    if (output != null) {
      environment.store(entry instanceof Draft draft ? draft.footprint() : 16);
      output.add(entry);
    } else if (entry instanceof Draft draft) {
      new Definer(environment).define(draft);
    } else {
      Diagnostic verdict = ((Check) entry).verdict();
      if (verdict != null) {
        environment.report(verdict);
      }
    }
  }

  private void unroll(Entry.Loop loop, Bindings bindings) {
    Value value = bindings.into(environment, null).apply(loop.list());
    if (last && !(value instanceof ListValue)) {
      value = settleChoice(value, bindings);
    }
    if (value instanceof ListValue list) {
      environment.spend(list.size());
      for (int i = 0; i < list.size(); i++) {
        expand(loop.body(), bindings.with(loop.variable(), list.get(i)));
      }
    } else {
      List<Entry> body = postpone(loop.body(), bindings, "This loop's list", value, loop.span());
      emit(new Entry.Loop(loop.variable(), value, body, loop.span()));
    }
  }

  /** A list that an {@code !if} chooses gets the same last chance as a branch. */
  private Value settleChoice(Value list, Bindings bindings) {
    if (list instanceof Call call && call.operator() == Operator.IF) {
      IntValue test = Conversions.toInt(bindings.lastChance(environment).apply(call.operand(0)));
      return test == null ? list : call.operand(test.value() != 0 ? 1 : 2);
    }
    return list;
  }

  private void decide(Entry.Branch branch, Bindings bindings) {
    Value condition = bindings.into(environment, null).apply(branch.condition());
    if (last) {
      condition = bindings.lastChance(environment).apply(condition);
    }
    IntValue test = Conversions.toInt(condition);
    if (test == null) {
      List<Entry> body =
          postpone(branch.body(), bindings, "This condition", condition, branch.span());
      emit(new Entry.Branch(condition, branch.when(), body, branch.span()));
    } else if ((test.value() != 0) == branch.when()) {
      expand(branch.body(), bindings);
    }
  }

  /** The body of a loop or branch that must wait for a later expansion, if one will come. */
  private List<Entry> postpone(
      List<Entry> body, Bindings bindings, String what, Value unknown, Span span) {
    if (last) {
      Failure.ifTainted(unknown);
      throw Failure.of(
          Diagnostic.error(
                  Codes.UNRESOLVED_VALUE,
                  what + " must be known by now, but stays " + Failure.quote(unknown) + ".",
                  span)
              .instantiatedAt(instantiation == null ? List.of() : List.of(instantiation)));
    }
    List<Entry> expanded = new ArrayList<>();
    new Expander(environment, false, expanded, instantiation).expand(body, bindings);
    return expanded;
  }
}
