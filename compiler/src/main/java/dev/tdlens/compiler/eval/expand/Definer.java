package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.memo.Journal;
import dev.tdlens.compiler.eval.memo.Ticket;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.BitOf;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.FieldSubstitution.Renaming;
import dev.tdlens.compiler.eval.term.GeneratedName;
import dev.tdlens.compiler.eval.term.Instance;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Substitution;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns drafts into defs: names them, resolves their fields, and checks the result. */
final class Definer {
  private final Environment environment;
  private final Journal journal;

  Definer(Environment environment) {
    this.environment = environment;
    this.journal = environment.journal();
  }

  /** Finishes the draft of a {@code def} statement. */
  void define(Draft draft) {
    if (draft.isAnonymous() && draft.name() instanceof GeneratedName name) {
      defineAnonymous(draft, name.ticket());
    } else {
      defineNamed(draft);
    }
  }

  /** The first expansion keeps the number that the statement took; later ones take new numbers. */
  private void defineAnonymous(Draft draft, Ticket written) {
    boolean taken = journal.read(written) != null;
    Ticket ticket = taken ? journal.issue() : written;
    Renaming renaming = taken ? new Renaming(written, ticket) : null;
    Def def = resolve(draft, null, ticket, draft.lastResolution(renaming, environment));
    requireFinished(draft);
    journal.write(ticket, def);
    publish(draft, def);
    environment.addMember(def);
  }

  private void defineNamed(Draft draft) {
    Substitution fields = draft.lastResolution(null, environment);
    boolean namedLate = !(draft.name() instanceof StringValue);
    Value resolved = fields.apply(draft.name());
    if (!(resolved instanceof StringValue name)) {
      Failure.ifTainted(resolved);
      throw Failure.of(
          draft.error(
              Codes.UNRESOLVED_VALUE,
              "This def's name does not work out to a string; it stays "
                  + Failure.quote(resolved)
                  + "."));
    }
    Def earlier = environment.findDef(name.value());
    if (earlier != null && !namedLate) {
      environment.report(
          draft
              .error(Codes.REDEFINITION, "There is already a def named '" + name.value() + "'.")
              .withRelated("first defined here", earlier.span()));
      return;
    }
    Def def = resolve(draft, name.value(), null, fields);
    requireFinished(draft);
    // LLVM's addDefOne looks for a clash before it resolves the name, and then keeps the first.
    if (earlier == null) {
      environment.globals().defs.write(name.value(), def);
      publish(draft, def);
      environment.addMember(def);
    }
  }

  /** Makes the def of a {@code Class<arguments>} value. Its fields need not all resolve. */
  Def instantiate(Instance instance) {
    ClassDef parent = environment.globals().classes.read(instance.className());
    if (parent == null || parent.isBroken()) {
      throw Failure.silent();
    }
    Ticket ticket = journal.issue();
    Span span = instance.site().span();
    Draft draft = new Draft(StringValue.EMPTY, true, span, environment.tick());
    draft.inherit(
        parent, parent.signature().bind(Signature.Arguments.of(instance)), span, environment);
    Def def = resolve(draft, null, ticket, draft.lastResolution(null, environment));
    journal.write(ticket, def);
    publish(draft, def);
    return def;
  }

  private Def resolve(
      Draft draft, @Nullable String name, @Nullable Ticket ticket, Substitution fields) {
    Def def = draft.becomeDef(name, environment.numbering().take(ticket), environment);
    draft.substitute(fields, environment);
    for (int slot = 0; slot < draft.size(); slot++) {
      if (FailedValue.taints(draft.value(slot))) {
        draft.fail(slot);
      }
    }
    return def;
  }

  private void publish(Draft draft, Def def) {
    environment.store(draft.size() + 32L);
    journal.publish(def, draft.tick());
    for (Check check : draft.checks()) {
      Diagnostic verdict = check.verdict();
      if (verdict != null) {
        List<Span> locations = def.locations();
        environment.report(
            verdict
                .withRelated("in this record", def.span())
                .instantiatedAt(locations.subList(1, locations.size())));
      }
    }
  }

  private void requireFinished(Draft draft) {
    for (int slot = 0; slot < draft.size(); slot++) {
      Value value = draft.value(slot);
      if (value.pending == 0 || value == FailedValue.FAILED || draft.field(slot).mayStayOpen()) {
        continue;
      }
      if (!(value instanceof BitsValue bits && namesOnlyFields(bits, draft))) {
        environment.report(unfinished(draft, draft.field(slot).name(), value));
        draft.fail(slot);
      }
    }
  }

  /** An encoding may leave bits to be filled from the record's other fields. */
  private static boolean namesOnlyFields(BitsValue bits, Draft draft) {
    Value accepted = null;
    for (int i = 0; i < bits.width(); i++) {
      Value bit = bits.get(i);
      if (bit instanceof BitOf part) {
        if (part.whole() != accepted
            && !(part.whole() instanceof Variable field && draft.slotOf(field.name()) >= 0)) {
          return false;
        }
        accepted = part.whole();
      } else if (bit.pending != 0 && !(bit instanceof Variable)) {
        return false;
      }
    }
    return true;
  }

  private static Diagnostic unfinished(Draft draft, String field, Value value) {
    Diagnostic error =
        draft.error(
            Codes.UNRESOLVED_VALUE,
            "Field '"
                + field
                + "' does not work out to a value; it stays "
                + Failure.quote(value)
                + "."
                + reason(value));
    List<History.Write> writes = draft.self() == null ? List.of() : draft.self().writesTo(field);
    return writes.isEmpty()
        ? error
        : error.withRelated("last set here", writes.get(writes.size() - 1).span());
  }

  /** The usual causes, for a value that shows one at its top. */
  private static String reason(Value value) {
    Value stuck =
        value instanceof BitsValue bits && bits.get(0) instanceof BitOf bit ? bit.whole() : value;
    if (stuck instanceof Variable variable) {
      return " '" + variable.name() + "' is never set, or depends on itself.";
    }
    if (stuck instanceof Call call && call.operand(0).pending == 0) {
      if (call.operator() == Operator.CAST) {
        return " That value does not fit in " + call.type() + ".";
      }
      if (call.operand(0) instanceof ListValue list
          && (call.operator() == Operator.ELEMENT || call.operator() == Operator.SLICE)) {
        return " The list has " + list.size() + " elements.";
      }
    }
    return "";
  }
}
