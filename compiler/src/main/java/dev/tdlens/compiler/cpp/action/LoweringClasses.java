package dev.tdlens.compiler.cpp.action;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.CppProgram;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.cpp.CppExpr;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The backend's subclasses of {@code TargetLowering}. Where it has several, which of them a
 * subtarget uses is an assumption, by default the one with the longest constructor.
 */
public final class LoweringClasses {
  private static final int CONSTRUCTOR_STEPS = 500_000;
  private static final int HOOK_STEPS = 5_000;

  /** A class that no other extends, with its constructor first and those of its bases after. */
  private record Leaf(Condition chosen, List<CppFunction> constructors) {
    List<String> lineage() {
      return constructors.stream().map(CppFunction::name).toList();
    }
  }

  private final CppProgram backend;
  private final Function<String, List<CppOutline>> elsewhere;
  private final List<Leaf> leaves = new ArrayList<>();
  private final Set<String> foreign;
  private final Map<List<String>, Condition> hooks = new ConcurrentHashMap<>();
  private @Nullable ActionLog log;
  private @Nullable ActionLog resizeLog;

  /**
   * Finds the classes, without running anything yet.
   *
   * @param registerClasses the target's own, by which another target's lowering is told apart
   * @param elsewhere gives those of the backend's other files that define a function or macro
   */
  public LoweringClasses(
      CppProgram backend,
      Set<String> registerClasses,
      Function<String, List<CppOutline>> elsewhere) {
    this.backend = backend;
    this.elsewhere = elsewhere;
    Map<String, CppFunction> constructors = constructors(backend.index().outlines());
    List<List<CppFunction>> lineages = new ArrayList<>();
    for (CppFunction constructor : constructors.values()) {
      if (constructors.values().stream().noneMatch(c -> base(c).equals(constructor.name()))) {
        lineages.add(lineage(constructor, constructors));
      }
    }
    if (lineages.size() > 1) {
      lineages.removeIf(lineage -> !namesAny(lineage.get(0), registerClasses));
    }
    lineages.sort(Comparator.comparingInt(lineage -> length(lineage.get(0))));
    Condition left = Condition.TRUE;
    for (List<CppFunction> lineage : lineages) {
      Condition chosen = leaves.size() == lineages.size() - 1 ? left : left.and(isUsed(lineage));
      leaves.add(new Leaf(chosen, lineage));
      left = left.and(chosen.not());
    }
    foreign = new HashSet<>(constructors.keySet());
    leaves.forEach(leaf -> leaf.lineage().forEach(foreign::remove));
  }

  /** Whether a class is the lowering of another target in the same folder. */
  public boolean isForeign(String name) {
    return foreign.contains(name);
  }

  private static Map<String, CppFunction> constructors(List<CppOutline> outlines) {
    Map<String, CppFunction> constructors = new LinkedHashMap<>();
    for (CppOutline outline : outlines) {
      for (CppFunction function : outline.functions()) {
        if (function.owner().equals(function.name()) && !base(function).isEmpty()) {
          constructors.put(function.name(), function);
        }
      }
    }
    Map<String, CppFunction> all = Map.copyOf(constructors);
    constructors
        .values()
        .removeIf(each -> lineage(each, all).stream().noneMatch(LoweringClasses::setsUpLowering));
    return constructors;
  }

  /** A class whose base is not in sight is known by the methods that its constructor calls. */
  private static boolean setsUpLowering(CppFunction constructor) {
    return extendsLlvm(constructor)
        || constructor.names("addRegisterClass")
        || constructor.names("setOperationAction");
  }

  private static boolean extendsLlvm(CppFunction constructor) {
    return base(constructor).matches("(llvm::)?TargetLowering");
  }

  private static String base(CppFunction constructor) {
    return constructor.initializers().isEmpty() ? "" : constructor.initializers().get(0).name();
  }

  private static List<CppFunction> lineage(CppFunction leaf, Map<String, CppFunction> all) {
    List<CppFunction> lineage = new ArrayList<>();
    for (CppFunction at = leaf; at != null && !lineage.contains(at); at = all.get(base(at))) {
      lineage.add(at);
    }
    return lineage;
  }

  private static boolean namesAny(CppFunction constructor, Set<String> registerClasses) {
    CodeText.Range extent = constructor.extent();
    String body = constructor.code().text().substring(extent.start(), extent.end());
    return registerClasses.stream().anyMatch(name -> body.contains("::" + name + "RegClass"));
  }

  private static int length(CppFunction function) {
    return function.extent().end() - function.extent().start();
  }

  private Condition isUsed(List<CppFunction> lineage) {
    String reason = "the backend has several lowering classes, and this is not the largest";
    return backend
        .logic()
        .opaque(lineage.get(0).name(), new Proposition.Default(Condition.FALSE, reason));
  }

  /** Whether the constructor of a lowering class was found. */
  public boolean areRead() {
    return !leaves.isEmpty();
  }

  /** A log is kept only once it is whole, so a cancelled run leaves none. */
  synchronized ActionLog log(Monitor monitor) {
    if (log == null) {
      log = construct(LoweringObject.Interest.OPERATIONS, monitor);
    }
    return log;
  }

  /** Backends set these for every pair of types, so they get a pass of their own, on demand. */
  synchronized ActionLog resizeLog() {
    if (resizeLog == null) {
      resizeLog = construct(LoweringObject.Interest.RESIZES, Monitor.NONE);
    }
    return resizeLog;
  }

  /**
   * Runs the constructors, and again for as long as they call into files that were not yet read.
   */
  private ActionLog construct(LoweringObject.Interest interest, Monitor monitor) {
    CppProgram program = backend;
    while (true) {
      ActionLog filled = new ActionLog();
      Set<CppOutline> more = new LinkedHashSet<>();
      for (Leaf leaf : leaves) {
        LoweringObject self = new LoweringObject(leaf.lineage(), program.index(), filled, interest);
        construct(leaf, self, new CppInterpreter(program, self, CONSTRUCTOR_STEPS, monitor));
        for (String name : self.missing()) {
          monitor.checkCancelled();
          more.addAll(elsewhere.apply(name));
        }
      }
      more.removeIf(program.index().outlines()::contains);
      if (more.isEmpty()) {
        return filled;
      }
      program = program.with(List.copyOf(more));
    }
  }

  private static void construct(Leaf leaf, LoweringObject self, CppInterpreter run) {
    if (!extendsLlvm(leaf.constructors().get(leaf.constructors().size() - 1))) {
      self.passedOver(CppExpr.Unreadable.ANYTHING, run);
    }
    for (int i = leaf.constructors().size() - 1; i >= 0; i--) {
      CppFunction constructor = leaf.constructors().get(i);
      List<CppValue> arguments = new ArrayList<>();
      for (CppExpr.Declare parameter : constructor.parameters().orElse(List.of())) {
        arguments.add(CppValue.Opaque.named(parameter.name()));
      }
      run.under(leaf.chosen(), () -> run.call(constructor, self, Invocation.of("", arguments)));
    }
  }

  /** Where a hook on types, such as {@code isFAbsFree}, is true; LLVM's default must be false. */
  public Condition hook(String name, List<String> types) {
    List<String> key = new ArrayList<>(types);
    key.add(name);
    return hooks.computeIfAbsent(key, unused -> evaluateHook(name, types));
  }

  private Condition evaluateHook(String name, List<String> types) {
    if (!backend.index().declares(name)) {
      return Condition.FALSE;
    }
    Invocation call = Invocation.of(name, types.stream().map(backend.types()::constant).toList());
    Condition result = Condition.FALSE;
    for (Leaf leaf : leaves) {
      LoweringObject self =
          new LoweringObject(
              leaf.lineage(),
              backend.index(),
              log(Monitor.NONE).typesOnly(),
              LoweringObject.Interest.OPERATIONS);
      CppValue value = self.call(call, new CppInterpreter(backend, self, HOOK_STEPS));
      Condition truth = backend.operators().truth(value == null ? UNKNOWN : value);
      String spelling = name + "(" + String.join(",", types) + ")";
      result =
          result.or(
              leaf.chosen().and(truth.isNamed() ? truth : backend.logic().opaque(spelling, null)));
    }
    return result;
  }

  /**
   * The fatal errors into which {@code LowerOperation} runs for an opcode that it never names. One
   * without a place is LLVM's own, for want of an override.
   */
  public List<CppInterpreter.Abort> failuresFor(Opcode opcode) {
    List<CppInterpreter.Abort> failures = new ArrayList<>();
    for (Leaf leaf : leaves) {
      LowerOperationProbe probe = new LowerOperationProbe(backend, leaf.lineage());
      for (CppInterpreter.Abort abort : probe.failuresFor(opcode)) {
        failures.add(new CppInterpreter.Abort(abort.when().and(leaf.chosen()), abort.place()));
      }
    }
    return failures;
  }
}
