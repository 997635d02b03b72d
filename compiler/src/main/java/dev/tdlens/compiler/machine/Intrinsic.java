package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An intrinsic. In a compiled pattern it is the first operand of its {@link #nodeName node}: a leaf
 * that stands for the integer {@link Target#idOf}.
 *
 * @param immediates the indices of the parameters that are marked {@code ImmArg}
 * @param hasSideEffects whether it is declared so, or may touch any memory in any way
 */
public record Intrinsic(
    Def def,
    List<TypeSet> results,
    List<TypeSet> parameters,
    Set<Integer> immediates,
    Set<NodeProperty> properties,
    boolean isCommutative,
    boolean mayLoad,
    boolean mayStore,
    boolean hasSideEffects)
    implements Symbol.Defined {

  static Intrinsic read(Def def, TypeSystem types) {
    if (!def.name().startsWith("int_")) {
      String message = "The name of an intrinsic must start with 'int_'.";
      throw new Rejection(def, "bad-intrinsic", message, def.span());
    }
    List<TypeSet> signature = signature(def, types);
    int results = def.list("RetTypes").size();
    MemoryAccess memory = new MemoryAccess();
    Set<Integer> immediates = new HashSet<>();
    boolean commutative = false;
    boolean sideEffects = false;
    for (Def property : def.defs("IntrProperties")) {
      memory.limit(property);
      commutative |= property.isNamed("Commutative");
      sideEffects |= property.isNamed("IntrHasSideEffects");
      if (property.isA("ImmArg")) {
        immediates.add((int) property.integer("ArgNo") - 1);
      }
    }
    return new Intrinsic(
        def,
        List.copyOf(signature.subList(0, results)),
        List.copyOf(signature.subList(results, signature.size())),
        Set.copyOf(immediates),
        NodeProperty.read(def, NodeProperty.OF_NODES),
        commutative,
        memory.reads != 0,
        memory.writes != 0,
        sideEffects || memory.isUnlimited());
  }

  /** The results' types, then the parameters', with each that depends on another looked up. */
  private static List<TypeSet> signature(Def def, TypeSystem types) {
    List<Def> declared = new ArrayList<>(def.defs("RetTypes"));
    declared.addAll(def.defs("ParamTypes"));
    List<Def> overloaded = declared.stream().filter(Intrinsic::isOverloaded).toList();
    List<TypeSet> signature = new ArrayList<>();
    for (Def type : declared) {
      Def meant = type;
      if (isDependent(type)) {
        long number = type.integer(type.isA("LLVMDependentType") ? "OverloadIndex" : "Number");
        if (number < 0 || number >= overloaded.size()) {
          String message = "'" + def.name() + "' has no overloaded type number " + number + ".";
          throw new Rejection(def, "bad-intrinsic", message, def.span());
        }
        meant = overloaded.get((int) number);
      }
      signature.add(types.setOf(meant.def("VT")));
    }
    return signature;
  }

  private static boolean isOverloaded(Def type) {
    return isDependent(type)
        ? type.isA("LLVMPartiallyDependentType")
        : type.def("VT").name().endsWith("Any");
  }

  private static boolean isDependent(Def type) {
    return type.isA("LLVMMatchType") || type.isA("LLVMDependentType");
  }

  /** The name in IR of an {@code Intrinsic} def, such as {@code llvm.ctpop}. */
  public static String irName(Def def) {
    String given = def.isSet("LLVMName") ? def.string("LLVMName") : "";
    String ownName = def.name().substring(def.name().indexOf('_') + 1);
    return given.isEmpty() ? "llvm." + ownName.replace('_', '.') : given;
  }

  /** The name of the {@code SDNode} def that carries a call to it. */
  public String nodeName() {
    if (results.isEmpty()) {
      return "intrinsic_void";
    }
    return mayLoad || mayStore || hasSideEffects ? "intrinsic_w_chain" : "intrinsic_wo_chain";
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }

  /** The kinds of memory that may be read and written, as masks. Each property takes some away. */
  private static final class MemoryAccess {
    private static final int ARGUMENTS = 1;
    private static final int INACCESSIBLE = 2;
    private static final int ALL = 31;

    private int reads = ALL;
    private int writes = ALL;

    void limit(Def property) {
      switch (property.name()) {
        case "IntrNoMem" -> limit(0, 0);
        case "IntrReadMem" -> limit(ALL, 0);
        case "IntrWriteMem" -> limit(0, ALL);
        case "IntrArgMemOnly" -> limit(ARGUMENTS, ARGUMENTS);
        case "IntrInaccessibleMemOnly" -> limit(INACCESSIBLE, INACCESSIBLE);
        case "IntrInaccessibleMemOrArgMemOnly" ->
            limit(ARGUMENTS | INACCESSIBLE, ARGUMENTS | INACCESSIBLE);
        default ->
            limit(
                property.isA("IntrRead") ? locations(property) : ALL,
                property.isA("IntrWrite") ? locations(property) : ALL);
      }
    }

    private void limit(int readable, int writable) {
      reads &= readable;
      writes &= writable;
    }

    private static int locations(Def property) {
      int mask = 0;
      for (Def location : property.defs("MemLoc")) {
        mask |=
            switch (location.name()) {
              case "ArgMem" -> ARGUMENTS;
              case "InaccessibleMem" -> INACCESSIBLE;
              case "TargetMem0" -> 4;
              default -> 8;
            };
      }
      return mask;
    }

    boolean isUnlimited() {
      return reads == ALL && writes == ALL;
    }
  }
}
