package dev.tdlens.compiler.machine.node;

import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.OpcodeRename;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The operation of a SelectionDAG node: one of LLVM's own, such as {@link Isd#ADD}, one of a
 * target's, such as {@code ToyISD::PEEK}, or after selection an instruction. There is one object
 * for each operation, so opcodes are compared with {@code ==}.
 *
 * <p>An operation that LLVM renamed is the same object under both names. Text for the user
 * therefore asks for the spelling of a release.
 */
public final class Opcode {
  private static final String GENERIC = "ISD::";
  private static final Map<String, Opcode> KNOWN = new ConcurrentHashMap<>();

  static {
    for (OpcodeRename rename : OpcodeRename.values()) {
      Opcode opcode = new Opcode(GENERIC + rename.name(), rename);
      opcode.enumerators().forEach(enumerator -> KNOWN.put(enumerator, opcode));
    }
  }

  private final String name;
  private final @Nullable OpcodeRename rename;

  private Opcode(String name, @Nullable OpcodeRename rename) {
    this.name = name;
    this.rename = rename;
  }

  /** The opcode of an enumerator such as {@code ISD::ADD}, as any release spells it. */
  public static Opcode named(String enumerator) {
    return KNOWN.computeIfAbsent(enumerator, name -> new Opcode(name, null));
  }

  /** One of LLVM's own opcodes, by its name after {@code ISD::}. */
  public static Opcode generic(String name) {
    return named(GENERIC + name);
  }

  /** Several of them, from a table in which blanks separate the names. */
  public static List<Opcode> generics(String names) {
    return Arrays.stream(names.strip().split("\\s+", -1)).map(Opcode::generic).toList();
  }

  /** The newest enumerator. It is the same for every release, so it can serve as a key. */
  public String name() {
    return name;
  }

  /** {@link #name} without its namespace. */
  public String bareName() {
    return name.substring(name.lastIndexOf(':') + 1);
  }

  /** How the C++ of a release spells it: {@code ISD::ADD}. */
  public String enumerator(LlvmRelease release) {
    return rename == null || release.has(rename) ? name : GENERIC + rename.formerName();
  }

  /** Every enumerator that it has had. */
  public List<String> enumerators() {
    return rename == null ? List.of(name) : List.of(name, GENERIC + rename.formerName());
  }

  /** How a dump spells it: {@code add}. A target's own opcodes keep their namespace. */
  public String spelling(LlvmRelease release) {
    if (!isGeneric()) {
      return name;
    }
    String bare = enumerator(release).substring(GENERIC.length());
    return bare.equals(bare.toUpperCase(Locale.ROOT)) ? bare.toLowerCase(Locale.ROOT) : bare;
  }

  /** Whether it is one of LLVM's own. */
  public boolean isGeneric() {
    return name.startsWith(GENERIC);
  }

  /** Whether it calls an intrinsic, whose number is then its first operand after the chain. */
  public boolean isIntrinsic() {
    return name.startsWith("ISD::INTRINSIC_");
  }

  /** Whether it is an atomic access to memory. */
  public boolean isAtomicAccess() {
    return name.startsWith("ISD::ATOMIC_") && !name.equals("ISD::ATOMIC_FENCE");
  }

  /** Whether it reduces a vector to one lane. */
  public boolean isReduction() {
    return name.startsWith("ISD::VECREDUCE_");
  }

  /** Whether it only states a fact about its operand, as {@code AssertZext} does. */
  public boolean isAssertion() {
    return name.startsWith("ISD::Assert");
  }

  /** Whether it is a leaf that selection leaves alone, such as {@code TargetConstant}. */
  public boolean isTargetLeaf() {
    return name.startsWith("ISD::Target");
  }

  /** {@code Constant} for {@code TargetConstant}, and so on; itself if it is no such leaf. */
  public Opcode withoutTarget() {
    return isTargetLeaf() ? generic(name.substring("ISD::Target".length())) : this;
  }

  /** {@code FADD} for {@code STRICT_FADD}, and so on; itself if it is not strict. */
  public Opcode withoutStrict() {
    return name.startsWith("ISD::STRICT_")
        ? generic(name.substring("ISD::STRICT_".length()))
        : this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** It goes by the name, so that a hash table has the same order in every run. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
