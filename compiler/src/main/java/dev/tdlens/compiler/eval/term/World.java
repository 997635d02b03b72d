package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.eval.memo.Ticket;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The program so far, as expressions see it. Every question is a read of the running statement. */
public interface World extends DefNames {
  LlvmRelease release();

  /** Whether the terms in sight may belong to another evaluator, and so must not be written to. */
  boolean isFork();

  @Nullable Def findDef(String name);

  /** The ancestors and fields that a class has so far. */
  Layout layoutOf(String className);

  /** The defs of a class whose names match, in the order of their names. */
  List<Def> instancesOf(String className, Predicate<String> wanted);

  /** An operator's result, or null while an operand is not known well enough. */
  @Nullable Value fold(Call.Site site, Value[] operands, Context context);

  /** The one anonymous def for a class with these arguments, which have no free variables. */
  Def instantiate(Instance instance);

  /** The {@code anonymous_N} that a ticket stands for. */
  String spell(Ticket ticket);

  /** Counts work against the statement's limit, and lets the caller cancel. */
  void spend(long steps);

  /** Counts new values against the program's limit. */
  void store(long count);
}
