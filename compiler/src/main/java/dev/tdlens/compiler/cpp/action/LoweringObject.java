package dev.tdlens.compiler.cpp.action;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.interpret.ClassHierarchy;
import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.EveryOpcode;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.cpp.value.TypeValue;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.grammar.cpp.CppFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The backend's {@code TargetLowering}, which logs what its constructor sets. */
final class LoweringObject implements ModelledObject {

  /** The methods whose effect is logged, and which so must not be passed over. */
  private static final Set<String> LOGGED =
      Set.of(
          "addRegisterClass",
          "AddPromotedToType",
          "setCondCodeAction",
          "setLoadExtAction",
          "setOperationAction",
          "setOperationPromotedToType",
          "setTruncStoreAction");

  /** Which actions a pass logs, by the methods that set them. It skips the others. */
  enum Interest {
    OPERATIONS("setOperationAction", "setOperationPromotedToType"),
    RESIZES("setLoadExtAction", "setTruncStoreAction");

    @SuppressWarnings("ImmutableEnumChecker") // Set.of never changes.
    private final Set<String> setters;

    Interest(String... setters) {
      this.setters = Set.of(setters);
    }
  }

  /** A name in some subtargets; {@link ActionLog#ANY} if it stands for all or cannot be read. */
  private record Key(Condition when, String name) {}

  private final List<String> lineage;
  private final ActionLog log;
  private final Interest interest;
  private final UnfollowedCalls unfollowed;

  /** Takes the names of its class and that class's bases, the most derived first. */
  LoweringObject(List<String> lineage, CppIndex index, ActionLog log, Interest interest) {
    this.unfollowed = new UnfollowedCalls(index, lineage);
    this.interest = interest;
    this.lineage = lineage;
    this.log = log;
  }

  /**
   * The functions that it would have followed, had their bodies been in the files that are read.
   */
  Set<String> missing() {
    return unfollowed.missing();
  }

  @Override
  public boolean isOfClass(String name, ClassHierarchy classes) {
    return lineage.contains(name);
  }

  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    String name = unfollowed.asMember(call.name());
    if (ignores(name)) {
      return UNKNOWN;
    }
    switch (name) {
      case "setLoadExtAction" -> setResize(call.argument(0), call, 1, run);
      case "setTruncStoreAction" -> setResize(new Symbol(Isd.STORE.name()), call, 0, run);
      case "setOperationAction" ->
          set("", call.argument(0), call.argument(1), call.argument(2), run);
      case "setCondCodeAction" ->
          set("cc ", call.argument(0), call.argument(1), call.argument(2), run);
      case "setOperationPromotedToType" -> {
        set("", call.argument(0), call.argument(1), new Symbol("Promote"), run);
        promote(call, run);
      }
      case "AddPromotedToType" -> promote(call, run);
      case "addRegisterClass" -> {
        for (Key type : keys(call.argument(0), run.live(), run)) {
          log.register(type.name(), type.when(), run.place());
        }
      }
      case "isTypeLegal" -> {
        return Choice.map(
            call.argument(0),
            run.live(),
            type ->
                type instanceof TypeValue known
                    ? Int.bool(log.isLegal(known.type().name()))
                    : UNKNOWN);
      }

      default -> {
        return method(call, run);
      }
    }
    return UNKNOWN;
  }

  @Override
  public boolean ignores(String callee) {
    return (interest == Interest.RESIZES ? Interest.OPERATIONS : Interest.RESIZES)
        .setters.contains(callee);
  }

  /** The most derived definition wins. */
  private @Nullable CppValue method(Invocation call, CppInterpreter run) {
    for (String owner : lineage) {
      CppFunction method =
          run.backend().index().function(call.name(), call.arguments().size(), owner::equals);
      if (method != null) {
        return run.call(method, this, call);
      }
    }
    return null;
  }

  private void set(
      String table, CppValue operations, CppValue types, CppValue action, CppInterpreter run) {
    for (Choice.Case chosen : Choice.casesOf(action)) {
      Action known =
          chosen.value() instanceof Symbol word ? Action.parse(word.spelling()).orElse(null) : null;
      for (Key type : keys(types, run.live().and(chosen.when()), run)) {
        for (Key operation : keys(operations, type.when(), run)) {
          boolean all = operation.name().equals(ActionLog.ANY);
          ActionSetting.Source source =
              all ? ActionSetting.Source.BLANKET : ActionSetting.Source.STATEMENT;
          log.set(
              table + operation.name(),
              type.name(),
              new ActionSetting(operation.when(), known, source, run.place()));
        }
      }
    }
  }

  /** The type in a register, the one in memory and the action are arguments from a position on. */
  private void setResize(CppValue kinds, Invocation call, int first, CppInterpreter run) {
    for (Key memory : keys(call.argument(first + 1), run.live(), run)) {
      boolean unread = memory.name().equals(ActionLog.ANY);
      run.under(
          memory.when(),
          () -> {
            set(
                unread ? "" : memory.name() + " ",
                unread ? UNKNOWN : kinds,
                call.argument(first),
                call.argument(first + 2),
                run);
            return UNKNOWN;
          });
    }
  }

  private void promote(Invocation call, CppInterpreter run) {
    for (Key wider : keys(call.argument(2), run.live(), run)) {
      String name = wider.name().equals(ActionLog.ANY) ? null : wider.name();
      for (Key type : keys(call.argument(1), wider.when(), run)) {
        for (Key operation : keys(call.argument(0), type.when(), run)) {
          log.promote(
              operation.name(), type.name(), new ActionLog.Promotion(operation.when(), name));
        }
      }
    }
  }

  /** The opcodes or types that an argument lists. One that cannot be read may be any of them. */
  private static List<Key> keys(CppValue argument, Condition within, CppInterpreter run) {
    List<Key> keys = new ArrayList<>();
    for (Choice.Case each : Choice.casesOf(argument)) {
      Condition when = within.and(each.when());
      if (when.isFalse()) {
        continue;
      }
      if (each.value() instanceof Items items) {
        items.elements().forEach(element -> keys.addAll(keys(element, when, run)));
      } else if (each.value() instanceof Symbol enumerator) {
        String name = enumerator.spelling();
        keys.add(
            new Key(
                when,
                name.startsWith("MVT::") ? name.replace("MVT::", "") : Opcode.named(name).name()));
      } else if (each.value() instanceof TypeValue value) {
        keys.add(new Key(when, value.type().name()));
      } else {
        boolean all = each.value() == EveryOpcode.INSTANCE;
        keys.add(new Key(all ? when : when.and(run.backend().logic().fresh()), ActionLog.ANY));
      }
    }
    return keys;
  }

  @Override
  public void passedOver(String callee, CppInterpreter run) {
    String name = unfollowed.asMember(callee);
    if (ignores(name) || !isMutable(run)) {
      return;
    }
    if (LOGGED.contains(name) && !name.equals("addRegisterClass")) {
      forgetActions(run);
    } else if (LOGGED.contains(name) || unfollowed.maySetActions(name)) {
      forgetAll(run);
    }
  }

  @Override
  public boolean isMutable(CppInterpreter run) {
    return !run.isInConstMethodOf(this);
  }

  @Override
  public void handedTo(String callee, CppInterpreter run) {
    unfollowed.want(callee);
    forgetAll(run);
  }

  /** Code that could set anything may have made any type legal too. */
  private void forgetAll(CppInterpreter run) {
    forgetActions(run);
    log.register(ActionLog.ANY, run.live().and(run.backend().logic().fresh()), null);
  }

  /** Leaves every action unknown until it is set again. */
  private void forgetActions(CppInterpreter run) {
    log.set(
        ActionLog.ANY,
        ActionLog.ANY,
        new ActionSetting(run.live(), null, ActionSetting.Source.STATEMENT, run.place()));
  }
}
