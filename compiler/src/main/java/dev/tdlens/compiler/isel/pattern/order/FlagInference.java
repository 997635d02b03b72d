package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import dev.tdlens.compiler.isel.pattern.tree.Effects;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the flags that instructions leave unset, from the first pattern whose result is just
 * that instruction, and then holds every pattern against its instructions' flags. An edit costs the
 * instructions whose patterns it has changed.
 */
public final class FlagInference {
  private static final String MISMATCH = "instruction-flag-mismatch";
  private static final int[] DECLARABLE = {Effects.LOAD, Effects.STORE, Effects.SIDE_EFFECT};

  /** One instruction's effects, as masks. It changes only during the update that makes it. */
  private static final class State {
    final Def instruction;
    int effects;
    int unset;
    boolean chainInferred;
    @Nullable Def inferredFrom;

    /** Made on first use. Each edit asks again, and then gets the same object. */
    @Nullable InstructionFlags flags;

    State(Def instruction) {
      this.instruction = instruction;
      for (int effect : DECLARABLE) {
        Value declared = instruction.find(Effects.field(effect));
        effects |= declared == BitValue.ONE ? effect : 0;
        unset |= declared instanceof BitValue ? 0 : effect;
      }
    }
  }

  /** The flags of all instructions after one edit. */
  public static final class Flags {
    private final @Nullable State[] bySerial;
    private final boolean guesses;

    private Flags(@Nullable State[] bySerial, boolean guesses) {
      this.bySerial = bySerial;
      this.guesses = guesses;
    }

    private State stateOf(Def instruction) {
      State state = instruction.serial() < bySerial.length ? bySerial[instruction.serial()] : null;
      return state != null && state.instruction == instruction ? state : new State(instruction);
    }

    /** An instruction about which nothing is known is guessed to have side effects. */
    private int effectsOf(State state) {
      boolean guessed = guesses && state.inferredFrom == null;
      return state.effects | (guessed ? state.unset & Effects.SIDE_EFFECT : 0);
    }

    /** False only if an instruction surely has the flags that it has in some others. */
    public boolean mayDiffer(Def instruction, Flags others) {
      int serial = instruction.serial();
      return guesses != others.guesses
          || serial >= Math.min(bySerial.length, others.bySerial.length)
          || bySerial[serial] == null
          || bySerial[serial] != others.bySerial[serial];
    }

    public InstructionFlags of(Instruction instruction) {
      State state = stateOf(instruction.def());
      InstructionFlags flags = state.flags;
      if (flags == null) {
        int effects = effectsOf(state);
        flags =
            new InstructionFlags(
                (effects & Effects.LOAD) != 0,
                (effects & Effects.STORE) != 0,
                (effects & Effects.SIDE_EFFECT) != 0,
                (effects & Effects.CHAIN) != 0,
                state.chainInferred,
                state.inferredFrom);
        state.flags = flags;
      }
      return flags;
    }
  }

  /** For each instruction, its own def and those that emit it. */
  private final Groups<Def> users;

  /** Patterns that contradict the flags which their instruction declares. */
  private final Map<CompiledDef, List<Diagnostic>> denied = new HashMap<>();

  /** Patterns with an effect that none of their instructions has. */
  private final Map<CompiledDef, List<Diagnostic>> unmet = new HashMap<>();

  /** Instructions with a flag that is neither set, inferred nor to be guessed. */
  private final Map<CompiledDef, List<Diagnostic>> undeclared = new HashMap<>();

  private Flags flags;

  FlagInference(boolean guesses) {
    users = new Groups<>(FlagInference::instructionsOf);
    flags = new Flags(new State[0], guesses);
  }

  /** A fork, which leaves the original alone. */
  FlagInference(FlagInference original) {
    users = original.users.fork();
    flags = original.flags;
    denied.putAll(original.denied);
    unmet.putAll(original.unmet);
    undeclared.putAll(original.undeclared);
  }

  static boolean guessesFor(Target target) {
    return !(target.def().find("InstructionSet") instanceof Def set
        && set.find("guessInstructionProperties") == BitValue.ZERO);
  }

  boolean guesses() {
    return flags.guesses;
  }

  private static void instructionsOf(CompiledDef compiled, Consumer<Def> to) {
    if (compiled.group() == DefGroup.INSTRUCTIONS) {
      to.accept(compiled.def());
    }
    for (int i = 0; i < compiled.emitted().size(); i++) {
      to.accept(compiled.emitted().get(i).def());
    }
  }

  Flags update(Turnover turnover, ReadingOrder order) {
    Set<Def> changed = users.apply(turnover);
    int length = flags.bySerial.length;
    for (Def instruction : changed) {
      length = Math.max(length, instruction.serial() + 1);
    }
    flags = new Flags(Arrays.copyOf(flags.bySerial, length), flags.guesses);
    for (CompiledDef gone : turnover.removed()) {
      if (gone.group() == DefGroup.INSTRUCTIONS) {
        flags.bySerial[gone.def().serial()] = null;
      }
      List.of(denied, unmet, undeclared).forEach(errors -> errors.remove(gone));
    }
    changed.forEach(instruction -> infer(instruction, order.asRead(users.membersOf(instruction))));
    changed.forEach(instruction -> users.membersOf(instruction).forEach(this::verify));
    return flags;
  }

  /** A def that failed to compile might have told an instruction's flags. */
  List<Diagnostic> errors(ReadingOrder order, boolean allCompiled) {
    List<Diagnostic> all = new ArrayList<>();
    for (var errors : allCompiled ? List.of(denied, unmet, undeclared) : List.of(denied, unmet)) {
      order.asRead(errors.keySet()).forEach(compiled -> all.addAll(errors.get(compiled)));
    }
    return all;
  }

  private static void note(
      Map<CompiledDef, List<Diagnostic>> errors, CompiledDef compiled, List<Diagnostic> found) {
    if (!found.isEmpty()) {
      errors.put(compiled, found);
    } else if (!errors.isEmpty()) {
      errors.remove(compiled);
    }
  }

  private void infer(Def instruction, List<CompiledDef> asRead) {
    if (asRead.isEmpty()) {
      return;
    }
    State state = new State(instruction);
    flags.bySerial[instruction.serial()] = state;
    for (CompiledDef pattern : asRead) {
      if (pattern.emitted().size() == 1 && pattern.emitted().get(0).def() == instruction) {
        List<Diagnostic> errors = new ArrayList<>(0);
        for (int i = 0; i < pattern.effects().size() && state.inferredFrom == null; i++) {
          learn(state, pattern, pattern.effects().get(i), errors);
        }
        note(denied, pattern, errors);
      }
    }
    for (CompiledDef own : asRead) {
      if (own.def() == instruction && own.group() == DefGroup.INSTRUCTIONS) {
        note(undeclared, own, requireDeclared(state));
      }
    }
  }

  /** An instruction may claim to load or have side effects in vain, but not to store. */
  private void learn(State state, CompiledDef pattern, int effects, List<Diagnostic> errors) {
    String name = pattern.emitted().get(0).name();
    int contradicted = effects & ~state.effects & ~state.unset & ~Effects.CHAIN;
    if (contradicted != 0) {
      int effect = Integer.lowestOneBit(contradicted);
      String message = "The source %s, but '%s' has %s = 0.";
      errors.add(
          mismatch(
              pattern,
              effect,
              message.formatted(Effects.verb(effect), name, Effects.field(effect))));
    } else if ((state.effects & ~effects & Effects.STORE) != 0) {
      String message = "'%s' has mayStore = 1, but nothing in the source stores.";
      errors.add(mismatch(pattern, Effects.STORE, message.formatted(name)));
    }
    boolean own = pattern.def() == state.instruction;
    state.effects |= effects & ~contradicted & (own ? ~0 : ~Effects.CHAIN);
    state.chainInferred |= own;
    state.inferredFrom = state.unset != 0 ? pattern.def() : null;
  }

  private void verify(CompiledDef pattern) {
    List<Diagnostic> errors = new ArrayList<>(0);
    for (int i = 0; !pattern.emitted().isEmpty() && i < pattern.effects().size(); i++) {
      verify(pattern, pattern.effects().get(i), errors);
    }
    note(unmet, pattern, errors);
  }

  /** Side effects excuse a missing store, and a store excuses a missing load. */
  private void verify(CompiledDef pattern, int effects, List<Diagnostic> errors) {
    int needed = effects & ~Effects.CHAIN;
    needed &= (effects & Effects.SIDE_EFFECT) == 0 ? ~0 : ~Effects.STORE;
    needed &= (effects & Effects.STORE) == 0 ? ~0 : ~Effects.LOAD;
    for (int i = 0; needed != 0 && i < pattern.emitted().size(); i++) {
      needed &= ~flags.effectsOf(flags.stateOf(pattern.emitted().get(i).def()));
    }
    if (needed != 0) {
      int effect = Integer.lowestOneBit(needed);
      String message = "The source %s, but no instruction of the result has %s = 1.";
      errors.add(
          mismatch(
              pattern, effect, message.formatted(Effects.verb(effect), Effects.field(effect))));
    }
  }

  /** An instruction that contradicts its own pattern is blamed at its own {@code let}, if any. */
  private Diagnostic mismatch(CompiledDef pattern, int effect, String message) {
    String field = Effects.field(effect);
    Span written = pattern.written().get(0).origin.span();
    Span ownLet = pattern.group() == DefGroup.INSTRUCTIONS ? pattern.def().ownLetOf(field) : null;
    if (ownLet != null) {
      return Rejection.error(pattern.def(), MISMATCH, message, ownLet)
          .withRelated("its pattern", written);
    }
    Diagnostic error = Rejection.error(pattern.def(), MISMATCH, message, written);
    for (Instruction instruction : pattern.emitted()) {
      Def def = instruction.def();
      error =
          def.isSet(field)
              ? error.withRelated(
                  field + " of '" + def.name() + "' is set here", Rejection.placeOf(def, field))
              : error.withRelated("'" + def.name() + "'", def.span());
      Def source = flags.stateOf(instruction.def()).inferredFrom;
      if (source != null && !source.equals(instruction.def())) {
        error = error.withRelated("its unset flags come from this pattern", source.span());
      }
    }
    return error;
  }

  private List<Diagnostic> requireDeclared(State state) {
    if (flags.guesses || state.unset == 0 || state.inferredFrom != null) {
      return List.of();
    }
    Def instruction = state.instruction;
    String message =
        "'%s' must set %s: no pattern tells, and the target has guessInstructionProperties = 0."
            .formatted(instruction.name(), Effects.field(Integer.lowestOneBit(state.unset)));
    return List.of(Rejection.error(instruction, MISMATCH, message, instruction.span()));
  }
}
