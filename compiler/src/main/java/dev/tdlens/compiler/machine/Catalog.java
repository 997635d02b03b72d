package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.Atom.Kind;
import dev.tdlens.compiler.machine.fault.NeededFields;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Classifies each def on first use and remembers it across edits. Any thread may use it. */
final class Catalog {
  private final LlvmRelease release;
  private final TypeSystem types;
  private final RegisterBank registers;
  private final Map<Def, Symbol.Defined> symbols;
  private final Map<Def, OperandType> operandTypes;
  private final int sizeAfterSweep;

  /** Another catalog, which this one reads and leaves alone. */
  private final @Nullable Catalog lender;

  Catalog(LlvmRelease release, TypeSystem types, RegisterBank registers) {
    this.release = release;
    this.types = types;
    this.registers = registers;
    symbols = new ConcurrentHashMap<>();
    operandTypes = new ConcurrentHashMap<>();
    sizeAfterSweep = 0;
    lender = null;
  }

  /** Carries on with other registers, among which the old ones have their old types. */
  Catalog(Catalog earlier, RegisterBank registers) {
    this.registers = registers;
    release = earlier.release;
    types = earlier.types;
    symbols = earlier.symbols;
    operandTypes = earlier.operandTypes;
    sizeAfterSweep = earlier.sizeAfterSweep;
    lender = earlier.lender;
  }

  /** A copy without the defs that some records lack. The original stays as it is for its users. */
  Catalog(Catalog original, Records records) {
    release = original.release;
    types = original.types;
    registers = original.registers;
    symbols = new ConcurrentHashMap<>(original.symbols);
    operandTypes = new ConcurrentHashMap<>(original.operandTypes);
    lender = original.lender;
    symbols.keySet().removeIf(def -> !records.contains(def));
    operandTypes.keySet().removeIf(def -> !records.contains(def));
    sizeAfterSweep = symbols.size() + operandTypes.size();
  }

  /** Knows what another does, and keeps what it learns to itself. */
  Catalog(Catalog lender) {
    this.lender = lender;
    release = lender.release;
    types = lender.types;
    registers = lender.registers;
    symbols = new ConcurrentHashMap<>();
    operandTypes = new ConcurrentHashMap<>();
    sizeAfterSweep = 0;
  }

  LlvmRelease release() {
    return release;
  }

  TypeSystem types() {
    return types;
  }

  RegisterBank registers() {
    return registers;
  }

  /** Whether many defs that edits have removed may have gathered. */
  boolean isOvergrown() {
    return symbols.size() + operandTypes.size() > sizeAfterSweep + sizeAfterSweep / 16;
  }

  Symbol.Defined symbol(Def def) {
    Symbol.Defined known = known(def, catalog -> catalog.symbols);
    return known != null ? known : keep(symbols, def, classify(def));
  }

  /** What a def means as an operand, or null if it cannot be one. */
  @Nullable OperandType operandType(Def def) {
    OperandType known = known(def, catalog -> catalog.operandTypes);
    if (known != null || !OperandType.isOperand(def)) {
      return known;
    }
    return keep(operandTypes, def, OperandType.read(def, types));
  }

  private <T> @Nullable T known(Def def, Function<Catalog, Map<Def, T>> table) {
    T own = table.apply(this).get(def);
    return own != null || lender == null ? own : lender.known(def, table);
  }

  /** Classifying one def may classify others, which rules out {@code computeIfAbsent}. */
  private static <T> T keep(Map<Def, T> cache, Def def, T fresh) {
    T raced = cache.putIfAbsent(def, fresh);
    return raced == null ? fresh : raced;
  }

  SdNode node(Def def) {
    if (def.isA("SDNode") && symbol(def) instanceof SdNode node) {
      return node;
    }
    throw new Rejection(def, "bad-node", "'" + def.name() + "' must be an SDNode.", def.span());
  }

  TypeSet typesOfRegister(Def register) {
    return registers.typesOf(register);
  }

  private Symbol.Defined classify(Def def) {
    NeededFields.require(def, release);
    if (def.isA("PatFrags")) {
      return Fragment.read(def, release);
    } else if (def.isA("SDNode")) {
      return SdNode.read(def, types);
    } else if (def.isA("Instruction")) {
      return new InstructionReader(def, this).read();
    } else if (def.isA("Intrinsic")) {
      return Intrinsic.read(def, types);
    } else if (def.isA("ComplexPattern")) {
      return ComplexPattern.read(def, this);
    } else if (def.isA("SDNodeXForm")) {
      return new Transform(def, def.string("XFormFunction"));
    }
    return atom(def);
  }

  /** What a def means as a leaf, whatever it may mean as an operator. */
  Atom atom(Def def) {
    Kind kind = kindOf(def);
    Def registerClass = OperandType.registerClassOf(def);
    TypeSet held =
        switch (kind) {
          case REGISTER -> registers.typesOf(def);
          case VALUE_TYPE -> types.setOf(def);
          case OPERAND -> types.setOf(def.def("Type"));
          case SUB_REGISTER_INDEX -> types.setNamed("i32");
          case CONDITION_CODE -> types.setNamed("Other");
          case POINTER_CLASS -> types.setNamed("iPTR");
          default -> registerClass == null ? types.unknown() : types.heldBy(registerClass);
        };
    return new Atom(def, kind, held, registerClass);
  }

  private static Kind kindOf(Def def) {
    if (def.isA("RegisterOperand")) {
      return Kind.REGISTER_OPERAND;
    } else if (def.isA("RegisterClass")) {
      return Kind.REGISTER_CLASS;
    } else if (def.isA("RegClassByHwMode")) {
      return Kind.REGISTER_CLASS_BY_MODE;
    } else if (def.isA("Register")) {
      return Kind.REGISTER;
    } else if (def.isA("SubRegIndex")) {
      return Kind.SUB_REGISTER_INDEX;
    } else if (def.isA("ValueType")) {
      return Kind.VALUE_TYPE;
    } else if (def.isA("CondCode")) {
      return Kind.CONDITION_CODE;
    } else if (def.isA("PointerLikeRegClass")) {
      return Kind.POINTER_CLASS;
    }
    return switch (def.name()) {
      case "immAllOnesV" -> Kind.ALL_ONES;
      case "immAllZerosV" -> Kind.ALL_ZEROS;
      case "node" -> Kind.NODE;
      case "srcvalue" -> Kind.SOURCE_VALUE;
      case "zero_reg" -> Kind.ZERO_REGISTER;
      case "undef_tied_input" -> Kind.UNDEF_TIED_INPUT;
      case "set" -> Kind.SET;
      case "implicit" -> Kind.IMPLICIT;
      default -> def.isA("Operand") ? Kind.OPERAND : Kind.OTHER;
    };
  }
}
