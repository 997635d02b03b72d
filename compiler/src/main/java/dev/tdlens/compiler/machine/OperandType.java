package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a def means in an instruction's operand list.
 *
 * @param types what the operand may hold; unknown for {@code unknown}
 * @param registerClass the class that it is or wraps, which may be a {@code RegClassByHwMode}
 * @param parts its {@code MIOperandInfo}; none for a plain operand
 * @param defaults its {@code DefaultOps}, if it has some
 */
public record OperandType(
    Def def,
    TypeSet types,
    @Nullable Def registerClass,
    List<Part> parts,
    @Nullable DagValue defaults) {
  /** One machine operand of a compound operand. */
  public record Part(@Nullable String name, OperandType type) {}

  static OperandType read(Def def, TypeSystem types) {
    List<Part> parts = new ArrayList<>();
    if (def.isA("Operand")) {
      DagValue info = def.dag("MIOperandInfo");
      if (!(info.operator() instanceof Def head && head.isNamed("ops"))) {
        throw new Rejection(def, "bad-operand", "MIOperandInfo is written (ops ...).", info.span());
      }
      for (int i = 0; i < info.size(); i++) {
        Def part = info.argument(i) instanceof Def named ? named : head;
        parts.add(new Part(info.argumentName(i), of(part, types, List.of())));
      }
    }
    return of(def, types, List.copyOf(parts));
  }

  private static OperandType of(Def def, TypeSystem types, List<Part> parts) {
    Def registerClass = registerClassOf(def);
    TypeSet held = types.unknown();
    if (def.isA("Operand") && !def.isA("unknown_class")) {
      held = types.setOf(def.def("Type"));
    } else if (registerClass != null) {
      held = types.heldBy(registerClass);
    } else if (def.isA("PointerLikeRegClass")) {
      held = types.setNamed("iPTR");
    }
    DagValue defaults = def.isA("OperandWithDefaultOps") ? def.dag("DefaultOps") : null;
    boolean optional = defaults != null && defaults.size() > 0;
    return new OperandType(def, held, registerClass, parts, optional ? defaults : null);
  }

  public static @Nullable Def registerClassOf(Def def) {
    if (def.isA("RegisterOperand")) {
      return def.def("RegClass");
    }
    return def.isA("RegisterClass") || def.isA("RegClassByHwMode") ? def : null;
  }

  /** Whether a def may stand in an operand list. */
  static boolean isOperand(Def def) {
    return def.isA("Operand")
        || def.isA("PointerLikeRegClass")
        || def.isA("unknown_class")
        || registerClassOf(def) != null;
  }

  /** How many machine operands it takes up. */
  public int width() {
    return Math.max(1, parts.size());
  }

  public boolean hasDefault() {
    return defaults != null;
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
