package dev.tdlens.compiler.cpp.action;

import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.LoweringTrait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The actions that LLVM starts every target with. Whatever is not listed is Legal. */
final class DefaultActions {
  private static final String INTEGER_IDIOMS =
      """
      ABDS ABDU ABS AVGCEILS AVGCEILU AVGFLOORS AVGFLOORU BITREVERSE CLMUL CLMULH CLMULR CTLS
      CTLZ_ZERO_POISON CTTZ_ZERO_POISON FSHL FSHR PARITY SCMP SMAX SMIN UCMP UMAX UMIN
      """;
  private static final String CARRY_AND_OVERFLOW =
      """
      ADDC ADDE SADDO SADDO_CARRY SETCCCARRY SMULO SSUBO SSUBO_CARRY SUBC SUBE
      UADDO UADDO_CARRY UMULO USUBO USUBO_CARRY
      """;
  private static final String SATURATION_AND_FIXED_POINT =
      """
      FP_TO_SINT_SAT FP_TO_UINT_SAT SADDSAT SDIVFIX SDIVFIXSAT SMULFIX SMULFIXSAT SSHLSAT SSUBSAT
      TRUNCATE_SSAT_S TRUNCATE_SSAT_U TRUNCATE_USAT_U UADDSAT UDIVFIX UDIVFIXSAT UMULFIX UMULFIXSAT
      USHLSAT USUBSAT
      """;
  private static final String FLOATING_POINT =
      """
      FFREXP FGETSIGN FLDEXP FMAD FMAXIMUM FMAXIMUMNUM FMAXNUM_IEEE FMINIMUM FMINIMUMNUM
      FMINNUM_IEEE FMODF FMULADD FPOWI FROUND FSINCOSPI GET_FPENV IS_FPCLASS RESET_FPENV SET_FPENV
      FMAXNUM FMINNUM
      """;
  private static final String VECTOR_AND_OTHER =
      """
      ATOMIC_CMP_SWAP_WITH_SUCCESS CONCAT_VECTORS GET_DYNAMIC_AREA_OFFSET LOOP_DEPENDENCE_RAW_MASK
      LOOP_DEPENDENCE_WAR_MASK VECTOR_COMPRESS VECTOR_FIND_LAST_ACTIVE VECTOR_SPLICE
      VECTOR_SPLICE_LEFT VECTOR_SPLICE_RIGHT
      """;

  /** These came after LLVM 22. */
  private static final String LATER_NODES =
      """
      ABS_MIN_POISON CONVERT_FROM_ARBITRARY_FP CONVERT_TO_ARBITRARY_FP CTTZ_ELTS CTTZ_ELTS_ZERO_POISON
      MASKED_SDIV MASKED_SREM MASKED_UDIV MASKED_UREM PDEP PEXT PSEUDO_FMAX PSEUDO_FMIN
      """;

  private static final String LIBM =
      "FCBRT FCEIL FEXP FEXP10 FEXP2 FFLOOR FLOG FLOG10 FLOG2 FNEARBYINT FRINT FTRUNC";
  private static final String TRIGONOMETRY = "FACOS FASIN FATAN FATAN2 FCOSH FSINH FTAN FTANH";
  private static final String ROUNDING_TO_INTEGER = "LLRINT LLROUND LRINT LROUND";

  /** The strict operations that no constrained intrinsic stands for, and which so stay Legal. */
  private static final Set<String> STRICT_CONVERSIONS =
      Set.of("STRICT_BF16_TO_FP", "STRICT_FP16_TO_FP", "STRICT_FP_TO_BF16", "STRICT_FP_TO_FP16");

  /** A row that needs a trait makes its cells unknown in releases without it. */
  private record Row(Predicate<ValueType> types, Action action, @Nullable LoweringTrait needs) {}

  /** By opcode; the first row that covers a type decides. */
  private static final Map<Opcode, List<Row>> ROWS = new HashMap<>();

  static {
    LoweringTrait recent = LoweringTrait.CURRENT_DEFAULT_ACTIONS;
    Predicate<ValueType> all = type -> true;
    Predicate<ValueType> libm = named("f32", "f64", "f128");
    add(TRIGONOMETRY, named("f16"), Action.PROMOTE, recent);
    add(ROUNDING_TO_INTEGER, libm, Action.LIB_CALL, recent);
    add(ROUNDING_TO_INTEGER, ValueType::isVector, Action.EXPAND, recent);
    add("CLEAR_CACHE", named("Other"), Action.LIB_CALL, null);
    add("ATOMIC_SWAP", named("bf16", "f16", "f32", "f64", "f128", "ppcf128"), Action.PROMOTE, null);
    add(LIBM, libm, Action.EXPAND, null);
    add(LIBM + " " + TRIGONOMETRY + " FROUNDEVEN FSINCOS MSTORE", all, Action.EXPAND, recent);
    add("FCANONICALIZE", libm.or(named("f16")), Action.EXPAND, recent);
    add("ConstantFP", libm.or(named("bf16", "f16", "f80")), Action.EXPAND, null);
    add("GET_FPMODE SET_FPMODE", named("i8", "i16", "i32", "i64"), Action.EXPAND, null);
    add("READCYCLECOUNTER READSTEADYCOUNTER", named("i64"), Action.EXPAND, null);
    add(
        """
        DEBUGTRAP GET_FPENV_MEM PREFETCH RESET_FPMODE SET_FPENV_MEM STACKADDRESS TRAP UBSANTRAP
        """,
        named("Other"),
        Action.EXPAND,
        null);
    add(
        """
        ANY_EXTEND_VECTOR_INREG FCOPYSIGN SIGN_EXTEND_INREG SIGN_EXTEND_VECTOR_INREG SPLAT_VECTOR
        ZERO_EXTEND_VECTOR_INREG
        """,
        ValueType::isVector,
        Action.EXPAND,
        null);
    for (String group :
        List.of(
            INTEGER_IDIOMS,
            CARRY_AND_OVERFLOW,
            SATURATION_AND_FIXED_POINT,
            FLOATING_POINT,
            VECTOR_AND_OTHER,
            LATER_NODES)) {
      add(group, all, Action.EXPAND, null);
    }
  }

  private DefaultActions() {}

  private static Predicate<ValueType> named(String... names) {
    Set<String> wanted = Set.of(names);
    return type -> wanted.contains(type.name());
  }

  private static void add(
      String opcodes, Predicate<ValueType> types, Action action, @Nullable LoweringTrait needs) {
    for (Opcode opcode : Opcode.generics(opcodes)) {
      ROWS.computeIfAbsent(opcode, key -> new ArrayList<>()).add(new Row(types, action, needs));
    }
  }

  /** The default for an opcode such as {@code ISD::ABS}; null if it is not known for a release. */
  static @Nullable Action of(Opcode opcode, ValueType type, LlvmRelease release) {
    String name = opcode.bareName();
    for (Row row : ROWS.getOrDefault(opcode, List.of())) {
      if (row.types().test(type)) {
        return row.needs() == null || release.has(row.needs()) ? row.action() : null;
      }
    }
    if (name.startsWith("VP_") || name.startsWith("EXPERIMENTAL_VP_")) {
      return release.has(LoweringTrait.CURRENT_DEFAULT_ACTIONS) ? Action.EXPAND : null;
    }
    boolean expanded =
        opcode.isReduction()
            || (name.startsWith("STRICT_") && !STRICT_CONVERSIONS.contains(name))
            || type.name().equals("i2")
            || type.name().equals("i4");
    return expanded ? Action.EXPAND : Action.LEGAL;
  }
}
