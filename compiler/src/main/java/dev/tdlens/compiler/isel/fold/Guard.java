package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What LLVM asks before a rewrite.
 *
 * @param hook the method of the backend that can veto it, if there is one
 */
public record Guard(String words, @Nullable String hook, Function<Site, Condition> test) {
  static final Guard NONE = new Guard("it asks nothing", null, site -> Condition.TRUE);

  /** Where a rewrite might happen: the types of its root and of its first variable. */
  public record Site(CppFacts cpp, Level level, ValueType root, ValueType x) {
    /** With no C++, every operation counts as legal. */
    Condition hasOn(Opcode opcode, String type, Action... actions) {
      return cpp.actions().areRead() ? cpp.actions().is(opcode, type, actions) : Condition.TRUE;
    }

    Condition has(Opcode opcode, Action... actions) {
      return hasOn(opcode, root.name(), actions);
    }

    Condition handles(Opcode opcode) {
      return has(opcode, Action.LEGAL, Action.CUSTOM);
    }
  }

  /** For a sign change next to a cast between a scalar float and a scalar integer. */
  static Guard unlessFree(String hook) {
    return new Guard(
        "it asks only " + hook + ", and not whether the new nodes are legal",
        hook,
        site -> {
          ValueType real = site.root.isInteger() ? site.x : site.root;
          ValueType integer = site.root.isInteger() ? site.root : site.x;
          boolean applies =
              integer.isScalarInteger()
                  && integer.bits() <= Long.SIZE
                  && real.isFloatingPoint()
                  && !real.isVector();
          return applies
              ? site.cpp.classes().hook(hook, List.of(real.name())).not()
              : Condition.FALSE;
        });
  }

  static Guard onceLegalizedNeeds(Opcode opcode) {
    return new Guard(
        "after legalization it asks that " + opcode.bareName() + " be Legal or Custom",
        null,
        site -> site.level == Level.LEGAL_OPERATIONS ? site.handles(opcode) : Condition.TRUE);
  }

  static Guard handled(Opcode opcode) {
    return when(
        "it asks that " + opcode.bareName() + " be Legal or Custom", site -> site.handles(opcode));
  }

  /** For a hook that allows the fold by default. An override is taken to allow it too. */
  static Guard unlessVetoedBy(String hook) {
    return when("it asks " + hook + ", which is taken to agree", site -> Condition.TRUE);
  }

  static Guard when(String words, Function<Site, Condition> test) {
    return new Guard(words, null, test);
  }
}
