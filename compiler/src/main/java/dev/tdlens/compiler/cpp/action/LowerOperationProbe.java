package dev.tdlens.compiler.cpp.action;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.CppProgram;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.grammar.cpp.CppFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs {@code LowerOperation} on a node of which only the opcode is known, without its helpers. */
final class LowerOperationProbe implements ModelledObject {
  private static final String METHOD = "LowerOperation";
  private static final int MAX_STEPS = 5_000;

  private record NodeWithOpcode(Opcode opcode) implements ModelledObject {
    @Override
    public @Nullable CppValue call(Invocation call, CppInterpreter run) {
      return switch (call.name()) {
        case "getOpcode" -> new Symbol(opcode.name());
        case "getNode" -> this;
        default -> null;
      };
    }
  }

  private final CppProgram backend;
  private final List<String> lineage;

  LowerOperationProbe(CppProgram backend, List<String> lineage) {
    this.backend = backend;
    this.lineage = lineage;
  }

  List<CppInterpreter.Abort> failuresFor(Opcode opcode) {
    List<CppFunction> overrides =
        lineage.stream()
            .flatMap(
                owner ->
                    backend.index().functions(METHOD).stream().filter(f -> f.owner().equals(owner)))
            .toList();
    if (overrides.isEmpty()) {
      boolean surelyAbsent =
          lineage.stream().allMatch(backend.index().classes()::isDefined)
              && !backend.index().declares(METHOD);
      return surelyAbsent ? List.of(new CppInterpreter.Abort(Condition.TRUE, null)) : List.of();
    }
    if (overrides.stream()
        .anyMatch(method -> opcode.enumerators().stream().anyMatch(method::names))) {
      return List.of();
    }
    CppInterpreter run = new CppInterpreter(backend, this, MAX_STEPS);
    run.call(overrides.get(0), this, Invocation.of(METHOD, List.of(new NodeWithOpcode(opcode))));
    return run.aborts();
  }

  @Override
  public boolean followsCalls() {
    return false;
  }

  /** Only a base class's method of the same name is followed. LLVM's own aborts. */
  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    if (call.name().equals("TargetLowering::" + METHOD)) {
      run.abort();
      return UNKNOWN;
    }
    for (CppFunction method : backend.index().functions(METHOD)) {
      if (call.name().equals(method.owner() + "::" + METHOD)) {
        return run.call(method, this, call);
      }
    }
    return null;
  }
}
