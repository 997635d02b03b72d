package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import dev.tdlens.compiler.isel.pattern.tree.DroppedPattern;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.DefChange;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.thread.Task;
import dev.tdlens.compiler.thread.Workers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Works out what compiled defs do to one another, again after each edit. Only the roots and the
 * instructions that a new or lost def mentions are looked at, unless defs have changed places.
 */
public final class CrossEffects {
  /**
   * What holds after one edit. Immutable.
   *
   * @param orderings the entries of each {@linkplain Roots root} that some form has
   * @param reordered how many defs had their entries put in order again
   */
  public record Assembly(
      SortedMap<String, Ordering> orderings,
      FlagInference.Flags flags,
      List<DroppedPattern> dropped,
      List<Diagnostic> errors,
      boolean allCompiled,
      int reordered) {}

  /** All that rests on the order of the defs so far. */
  private static final class State {
    final Groups<String> byRoot;
    final SortedMap<String, Ordering> orderings = new TreeMap<>();
    final Set<CompiledDef> faulty = new HashSet<>();
    final FlagInference flags;
    DefCache.Snapshot instructions = DefCache.Snapshot.empty(DefGroup.INSTRUCTIONS);
    DefCache.Snapshot patterns = DefCache.Snapshot.empty(DefGroup.PATTERNS);

    State(boolean guesses) {
      byRoot =
          new Groups<>((compiled, to) -> compiled.written().forEach(form -> to.accept(form.root)));
      flags = new FlagInference(guesses);
    }

    State(State original) {
      byRoot = original.byRoot.fork();
      orderings.putAll(original.orderings);
      faulty.addAll(original.faulty);
      flags = new FlagInference(original.flags);
      instructions = original.instructions;
      patterns = original.patterns;
    }
  }

  private State state = new State(true);

  /** Goes on from the last edit, and leaves this object alone. */
  public CrossEffects fork() {
    CrossEffects fork = new CrossEffects();
    fork.state = new State(state);
    return fork;
  }

  public Assembly assemble(
      Target target, DefCache.Snapshot instructions, DefCache.Snapshot patterns) {
    Turnover turnover = advance(target, instructions, patterns);
    ReadingOrder order = new ReadingOrder(target.records());
    Task<FlagInference.Flags> inferring = Workers.start(() -> state.flags.update(turnover, order));
    int reordered = reorder(turnover, order);

    turnover.removed().forEach(state.faulty::remove);
    for (CompiledDef compiled : turnover.added()) {
      if (!compiled.errors().isEmpty() || !compiled.dropped().isEmpty()) {
        state.faulty.add(compiled);
      }
    }
    List<DroppedPattern> dropped = new ArrayList<>();
    List<Diagnostic> errors = new ArrayList<>();
    for (CompiledDef compiled : order.byId(state.faulty)) {
      dropped.addAll(compiled.dropped());
      errors.addAll(compiled.errors());
    }
    FlagInference.Flags flags = inferring.join();
    boolean allCompiled = errors.isEmpty();
    errors.addAll(state.flags.errors(order, allCompiled));
    return new Assembly(
        new TreeMap<>(state.orderings),
        flags,
        List.copyOf(dropped),
        errors,
        allCompiled,
        reordered);
  }

  /**
   * Moves on to new defs, from the last ones if their order still holds and otherwise from none.
   */
  private Turnover advance(
      Target target, DefCache.Snapshot instructions, DefCache.Snapshot patterns) {
    Records records = target.records();
    boolean guesses = FlagInference.guessesFor(target);
    DefChange ofInstructions = state.instructions.changeTo(records);
    DefChange ofPatterns = state.patterns.changeTo(records);
    if (guesses != state.flags.guesses()
        || ofInstructions.reordered()
        || ofPatterns.reordered()
        || !state.patterns.keepsNameOrderIn(records)) {
      state = new State(guesses);
      return advance(target, instructions, patterns);
    }
    Turnover turnover = new Turnover(new ArrayList<>(), new ArrayList<>());
    state.instructions.collect(ofInstructions.removed(), turnover.removed());
    state.patterns.collect(ofPatterns.removed(), turnover.removed());
    instructions.collect(ofInstructions.added(), turnover.added());
    patterns.collect(ofPatterns.added(), turnover.added());
    state.instructions = instructions;
    state.patterns = patterns;
    return turnover;
  }

  private int reorder(Turnover turnover, ReadingOrder order) {
    int count = 0;
    for (String root : state.byRoot.apply(turnover)) {
      List<CompiledDef> members = state.byRoot.membersOf(root);
      if (members.isEmpty()) {
        state.orderings.remove(root);
      } else {
        state.orderings.put(root, Ordering.of(members, order, form -> form.root.equals(root)));
      }
      count += members.size();
    }
    return count;
  }
}
