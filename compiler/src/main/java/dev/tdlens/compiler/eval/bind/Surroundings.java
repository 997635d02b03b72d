package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.expand.Draft;
import dev.tdlens.compiler.eval.expand.Entry;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.expand.Multiclass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that encloses a statement. Outside this package it is only an identity: a statement's memo
 * holds for as long as it is run in the same surroundings.
 */
public final class Surroundings {
  final Scope scope;
  private final List<Assignment> lets;
  final @Nullable Multiclass multiclass;

  /** The body of the innermost {@code foreach} or {@code if}. */
  final @Nullable List<Entry> loopBody;

  private Surroundings(
      Scope scope,
      List<Assignment> lets,
      @Nullable Multiclass multiclass,
      @Nullable List<Entry> loopBody) {
    this.scope = scope;
    this.lets = lets;
    this.multiclass = multiclass;
    this.loopBody = loopBody;
  }

  public static Surroundings topLevel() {
    return new Surroundings(Scope.outermost(), List.of(), null, null);
  }

  Surroundings inLet(List<Assignment> more, Scope inner) {
    List<Assignment> all = new ArrayList<>(lets);
    all.addAll(more);
    return new Surroundings(inner, all, multiclass, loopBody);
  }

  Surroundings inMulticlass(Multiclass owner, Scope inner) {
    return new Surroundings(inner, lets, owner, null);
  }

  Surroundings inLoop(List<Entry> body, Scope inner) {
    return new Surroundings(inner, lets, multiclass, body);
  }

  /** Whether what is declared here is final, with no multiclass or loop still to expand it. */
  boolean isLast() {
    return multiclass == null && loopBody == null;
  }

  /** Applies the enclosing lets, outermost first. */
  void applyLets(Draft record, Environment environment) {
    for (int i = 0; i < lets.size(); i++) {
      lets.get(i).applyTo(record, environment);
    }
  }
}
