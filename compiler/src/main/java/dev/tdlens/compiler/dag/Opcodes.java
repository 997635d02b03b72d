package dev.tdlens.compiler.dag;

import java.util.Locale;

/** The generic opcodes that runs treat specially, and how opcodes are spelt in a dump. */
public final class Opcodes {
  public static final String ENTRY = "ISD::EntryToken";
  public static final String TOKEN_FACTOR = "ISD::TokenFactor";
  public static final String CONSTANT = "ISD::Constant";
  public static final String CONSTANT_FP = "ISD::ConstantFP";
  public static final String TARGET_CONSTANT = "ISD::TargetConstant";
  public static final String TARGET_CONSTANT_FP = "ISD::TargetConstantFP";
  public static final String REGISTER = "ISD::Register";
  public static final String COPY_FROM_REG = "ISD::CopyFromReg";
  public static final String COPY_TO_REG = "ISD::CopyToReg";
  public static final String CONDITION = "ISD::CONDCODE";
  public static final String VALUE_TYPE = "ISD::VALUETYPE";
  public static final String BASIC_BLOCK = "ISD::BasicBlock";
  public static final String UNDEF = "ISD::UNDEF";
  public static final String LOAD = "ISD::LOAD";
  public static final String STORE = "ISD::STORE";
  public static final String BUILD_VECTOR = "ISD::BUILD_VECTOR";
  public static final String SPLAT_VECTOR = "ISD::SPLAT_VECTOR";

  /** Stands for an operand that C++ computes: the result of a complex pattern or a transform. */
  public static final String OPAQUE = "ISD::Opaque";

  private static final String GENERIC = "ISD::";

  private Opcodes() {}

  /** What an enumerator and its spelling in a dump have in common. */
  public static String key(String name) {
    return name.replaceAll("^ISD::|[_.]", "").toLowerCase(Locale.ROOT);
  }

  /** {@code add} for {@code ISD::ADD}; a target's own opcodes keep their namespace. */
  public static String spelling(String opcode) {
    if (!opcode.startsWith(GENERIC)) {
      return opcode;
    }
    String name = opcode.substring(GENERIC.length());
    return name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name;
  }
}
