package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The circumstances in which an operator folds. */
public class Context {
  final World world;
  final @Nullable Subject subject;

  final boolean last;

  Context(World world, @Nullable Subject subject, boolean last) {
    this.world = world;
    this.subject = subject;
    this.last = last;
  }

  public Context(World world, @Nullable Subject subject) {
    this(world, subject, false);
  }

  public World world() {
    return world;
  }

  /** The record being built, if any. */
  public @Nullable Subject subject() {
    return subject;
  }

  /** Whether this is the last chance, so that a name not yet defined counts as absent. */
  public boolean isLast() {
    return last;
  }

  public boolean has(LanguageTrait trait) {
    return world.release().has(trait);
  }

  /** An operator that cannot work on the values that it was given. */
  public Failure refuse(Call.Site site, String message) {
    return failure(site.span(), Codes.BAD_OPERATION, message, null);
  }

  /** An error in an expression, which is laid at the door of the record being built, if any. */
  public Failure failure(
      Span cause, String code, String message, Problem.@Nullable Missing missing) {
    if (subject == null) {
      return new Failure(new Problem(Diagnostic.error(code, message, cause), null, missing));
    }
    return new Failure(new Problem(errorIn(subject, code, message), cause, missing));
  }

  /** An error on a record, which also points at each {@code defm} above it. */
  public static Diagnostic errorIn(Subject subject, String code, String message) {
    List<Span> locations = subject.locations();
    return Diagnostic.error(code, message, locations.get(0))
        .instantiatedAt(locations.subList(1, locations.size()));
  }
}
