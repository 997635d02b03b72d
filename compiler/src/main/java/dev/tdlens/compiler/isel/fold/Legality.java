package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks up the actions for the nodes of a DAG in one subtarget. */
final class Legality {
  /** The leaves that have an action; registers, types and the like have none. */
  private static final Set<Opcode> LEAVES =
      Set.of(
          Isd.CONSTANT,
          Isd.CONSTANT_FP,
          Isd.GLOBAL_ADDRESS,
          Isd.GLOBAL_TLS_ADDRESS,
          Isd.BLOCK_ADDRESS,
          Isd.CONSTANT_POOL,
          Isd.JUMP_TABLE,
          Isd.EXTERNAL_SYMBOL);

  /**
   * The action for one node.
   *
   * @param subject the operation and type, in words
   * @param action null if it cannot be read
   */
  record Ruling(String subject, String type, @Nullable Action action, @Nullable Span place) {}

  private final OperationActions actions;
  private final LlvmRelease release;
  private final Subtarget subtarget;

  Legality(CppFacts cpp, Subtarget subtarget) {
    this.actions = cpp.actions();
    this.release = cpp.release();
    this.subtarget = subtarget;
  }

  /** Whether a type is surely not legal. */
  boolean isIllegal(ValueType type) {
    boolean data = type.isInteger() || type.isFloatingPoint();
    return data && !subtarget.mayHaveRegistersFor(type);
  }

  /** What keeps a node from being selected as it is; null if nothing does. */
  @Nullable Ruling objectionTo(Node node) {
    boolean exempt =
        !node.opcode().isGeneric()
            || node.types().isEmpty()
            || (node.operands().isEmpty() && !LEAVES.contains(node.opcode()))
            || node.is(Isd.COPY_FROM_REG)
            || node.is(Isd.COPY_TO_REG);
    if (exempt) {
      return null;
    } else if (node.detail() instanceof Detail.Memory access
        && access.resize() != Detail.Resize.NONE) {
      ValueType narrow = access.type();
      boolean loads = node.is(Isd.LOAD) && node.types().size() > 1;
      boolean stores = node.is(Isd.STORE) && node.operands().size() > 1;
      return narrow == null || !(loads || stores)
          ? null
          : objectionTo(
              access.resize(), loads ? node.types().get(0) : node.operands().get(1).type(), narrow);
    }
    String type = decidingType(node);
    for (Edge operand : node.operands()) {
      if (operand.node().detail() instanceof Detail.Condition code) {
        String compared = node.is(Isd.SELECT_CC) ? node.operands().get(0).type().name() : type;
        String name = "ISD::" + code.name();
        Ruling ruling =
            rule(operand.node().title(), compared, actions.conditionCodeSettings(name, compared));
        if (ruling != null) {
          return ruling;
        }
      }
    }
    return objectionTo(node.opcode(), type);
  }

  @Nullable Ruling objectionTo(Opcode opcode, String type) {
    return rule(opcode.spelling(release), type, actions.settings(opcode, type));
  }

  /** For an access that converts between a type in a register and one in memory. */
  @Nullable Ruling objectionTo(Detail.Resize resize, ValueType wide, ValueType narrow) {
    String kind = resize.enumerator();
    return rule(
        kind.substring(kind.lastIndexOf(':') + 1).toLowerCase(Locale.ROOT) + " of " + narrow.name(),
        wide.name(),
        actions.resizeSettings(kind, wide.name(), narrow.name()));
  }

  private @Nullable Ruling rule(String operation, String type, List<ActionSetting> settings) {
    Action action = null;
    Span place = null;
    for (ActionSetting setting : settings) {
      boolean sure = subtarget.decide(setting.when()).isPresent();
      if (!sure || subtarget.holds(setting.when())) {
        action = sure ? setting.action() : agreedAction(settings);
        place = setting.place();
        break;
      }
    }
    boolean legal = action == Action.LEGAL || (action == null && !actions.areRead());
    return legal ? null : new Ruling(operation + " on " + type, type, action, place);
  }

  /** The action of all the settings that may hold, if they agree. */
  private @Nullable Action agreedAction(List<ActionSetting> settings) {
    List<@Nullable Action> possible =
        settings.stream()
            .filter(setting -> subtarget.decide(setting.when()).orElse(true))
            .map(ActionSetting::action)
            .distinct()
            .toList();
    return possible.size() == 1 ? possible.get(0) : null;
  }

  private static String decidingType(Node node) {
    if (node.opcode().isIntrinsic()) {
      return "Other";
    }
    List<Edge> values = node.operands().stream().filter(operand -> !operand.isChain()).toList();
    OptionalInt index = ActionTypes.decidingOperand(node.opcode());
    if (index.isEmpty() || index.getAsInt() >= values.size()) {
      return node.types().get(0).name();
    }
    Edge operand = values.get(index.getAsInt());
    return operand.node().detail() instanceof Detail.TypeOperand inner
        ? inner.type().name()
        : operand.type().name();
  }
}
