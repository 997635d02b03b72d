package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.target.DefGroup;
import dev.tdlens.compiler.target.Instruction;
import dev.tdlens.compiler.target.Target;
import dev.tdlens.compiler.target.fault.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the flags that instructions leave unset, from the first pattern whose result is just
 * that instruction, and then holds every pattern against its instructions' flags.
 */
final class FlagInference {
  private static final String MISMATCH = "instruction-flag-mismatch";
  private static final int[] DECLARABLE = {Effects.LOAD, Effects.STORE, Effects.SIDE_EFFECT};

  /** One instruction's effects, as masks. */
  private static final class State {
    int effects;
    int unset;
    boolean chainInferred;
    @Nullable Def inferredFrom;

    State(Def instruction) {
      for (int effect : DECLARABLE) {
        Value declared = instruction.find(Effects.field(effect));
        effects |= declared == BitValue.ONE ? effect : 0;
        unset |= declared instanceof BitValue ? 0 : effect;
      }
    }
  }

  private final Map<Def, State> states = new HashMap<>();
  private final boolean guesses;

  /** Infers from the defs in the order in which LLVM reads them. */
  FlagInference(Target target, List<CompiledDef> asRead, Consumer<Diagnostic> report) {
    guesses =
        !(target.def().find("InstructionSet") instanceof Def set
            && set.find("guessInstructionProperties") == BitValue.ZERO);
    List<Diagnostic> errors = new ArrayList<>();
    boolean complete = true;
    for (CompiledDef compiled : asRead) {
      complete &= compiled.errors().isEmpty();
      for (int i = 0; compiled.emitted().size() == 1 && i < compiled.effects().size(); i++) {
        infer(compiled, compiled.effects().get(i), errors);
      }
    }
    for (CompiledDef compiled : asRead) {
      for (int i = 0; !compiled.emitted().isEmpty() && i < compiled.effects().size(); i++) {
        verify(compiled, compiled.effects().get(i), errors);
      }
    }
    if (!guesses && complete) {
      target.defs(DefGroup.INSTRUCTIONS).forEach(def -> requireDeclared(def, errors));
    }
    errors.forEach(report);
  }

  private State stateOf(Def instruction) {
    State state = states.get(instruction);
    return state != null ? state : new State(instruction);
  }

  /** An instruction may claim to load or have side effects in vain, but not to store. */
  private void infer(CompiledDef pattern, int effects, List<Diagnostic> errors) {
    Instruction instruction = pattern.emitted().get(0);
    State state = states.computeIfAbsent(instruction.def(), State::new);
    if (state.inferredFrom != null) {
      return;
    }
    int denied = effects & ~state.effects & ~state.unset & ~Effects.CHAIN;
    if (denied != 0) {
      int effect = Integer.lowestOneBit(denied);
      String message = "The source %s, but '%s' has %s = 0.";
      errors.add(
          mismatch(
              pattern,
              message.formatted(Effects.verb(effect), instruction.name(), Effects.field(effect))));
    } else if ((state.effects & ~effects & Effects.STORE) != 0) {
      String message = "'%s' has mayStore = 1, but nothing in the source stores.";
      errors.add(mismatch(pattern, message.formatted(instruction.name())));
    }
    boolean own = pattern.def().equals(instruction.def());
    state.effects |= effects & ~denied & (own ? ~0 : ~Effects.CHAIN);
    state.chainInferred |= own;
    state.inferredFrom = state.unset != 0 ? pattern.def() : null;
  }

  /** Side effects excuse a missing store, and a store excuses a missing load. */
  private void verify(CompiledDef pattern, int effects, List<Diagnostic> errors) {
    int needed = effects & ~Effects.CHAIN;
    needed &= (effects & Effects.SIDE_EFFECT) == 0 ? ~0 : ~Effects.STORE;
    needed &= (effects & Effects.STORE) == 0 ? ~0 : ~Effects.LOAD;
    for (int i = 0; needed != 0 && i < pattern.emitted().size(); i++) {
      needed &= ~effectsOf(stateOf(pattern.emitted().get(i).def()));
    }
    if (needed != 0) {
      int effect = Integer.lowestOneBit(needed);
      String message = "The source %s, but no instruction of the result has %s = 1.";
      errors.add(mismatch(pattern, message.formatted(Effects.verb(effect), Effects.field(effect))));
    }
  }

  private Diagnostic mismatch(CompiledDef pattern, String message) {
    Diagnostic error =
        Rejection.error(pattern.def(), MISMATCH, message, pattern.written().get(0).origin.span());
    for (Instruction instruction : pattern.emitted()) {
      error = error.withRelated("'" + instruction.name() + "'", instruction.def().span());
      Def source = stateOf(instruction.def()).inferredFrom;
      if (source != null && !source.equals(instruction.def())) {
        error = error.withRelated("its unset flags come from this pattern", source.span());
      }
    }
    return error;
  }

  private void requireDeclared(Def instruction, List<Diagnostic> errors) {
    State state = stateOf(instruction);
    if (state.unset != 0 && state.inferredFrom == null) {
      String message =
          "'%s' must set %s: no pattern tells, and the target has guessInstructionProperties = 0."
              .formatted(instruction.name(), Effects.field(Integer.lowestOneBit(state.unset)));
      errors.add(Rejection.error(instruction, MISMATCH, message, instruction.span()));
    }
  }

  /** An instruction about which nothing is known is guessed to have side effects. */
  private int effectsOf(State state) {
    boolean guessed = guesses && state.inferredFrom == null;
    return state.effects | (guessed ? state.unset & Effects.SIDE_EFFECT : 0);
  }

  InstructionFlags flagsOf(Instruction instruction) {
    State state = stateOf(instruction.def());
    int effects = effectsOf(state);
    return new InstructionFlags(
        (effects & Effects.LOAD) != 0,
        (effects & Effects.STORE) != 0,
        (effects & Effects.SIDE_EFFECT) != 0,
        (effects & Effects.CHAIN) != 0,
        state.chainInferred,
        state.inferredFrom);
  }
}
