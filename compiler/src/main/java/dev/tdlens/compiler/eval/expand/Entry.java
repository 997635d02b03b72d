package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.function.Consumer;

/** A member of a multiclass or loop, waiting to be expanded. */
public sealed interface Entry permits Draft, Check, Entry.Loop, Entry.Branch {
  /** Visits each record in the entry, those in loops and branches included. */
  void forEachDraft(Consumer<Draft> action);

  record Loop(Variable variable, Value list, List<Entry> body, Span span) implements Entry {
    @Override
    public void forEachDraft(Consumer<Draft> action) {
      body.forEach(entry -> entry.forEachDraft(action));
    }
  }

  /** One arm of an {@code if}: it is expanded when the condition's truth is {@code when}. */
  record Branch(Value condition, boolean when, List<Entry> body, Span span) implements Entry {
    @Override
    public void forEachDraft(Consumer<Draft> action) {
      body.forEach(entry -> entry.forEachDraft(action));
    }
  }
}
