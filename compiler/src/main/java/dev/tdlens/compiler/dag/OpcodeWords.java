package dev.tdlens.compiler.dag;

import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the opcode that a word of a dump stands for. */
public final class OpcodeWords {
  /** The opcodes that a dump does not spell after their enumerators, by {@link #key}. */
  private static final Map<String, Opcode> IRREGULAR =
      Map.of(
          "valuetype",
          Isd.VALUETYPE,
          "maskedload",
          Isd.MLOAD,
          "maskedstore",
          Isd.MSTORE,
          "maskedgather",
          Isd.MGATHER,
          "maskedscatter",
          Isd.MSCATTER,
          "lifetimestart",
          Isd.LIFETIME_START,
          "lifetimeend",
          Isd.LIFETIME_END,
          "opaqueconstant",
          Isd.CONSTANT,
          "opaquetargetconstant",
          Isd.TARGET_CONSTANT);

  private static final Pattern IGNORED = Pattern.compile("^ISD::|[_.]");

  private final Map<String, Opcode> byKey = new HashMap<>(IRREGULAR);

  public OpcodeWords(Target target) {
    for (SdNode node : target.nodes()) {
      node.opcode().enumerators().forEach(name -> byKey.putIfAbsent(key(name), node.opcode()));
    }
  }

  /** What an enumerator and its spelling in a dump have in common. */
  private static String key(String name) {
    return IGNORED.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Whether a word is known to be an operation. */
  public boolean knows(String word) {
    return byKey.containsKey(key(word));
  }

  /** The opcode, be it one that no def of the target describes. */
  public Opcode opcodeOf(String word) {
    Opcode known = byKey.get(key(word));
    if (known != null) {
      return known;
    } else if (word.contains("::")) {
      return Opcode.named(word);
    }
    boolean lowerCase = word.equals(word.toLowerCase(Locale.ROOT));
    return Opcode.generic(lowerCase ? word.toUpperCase(Locale.ROOT) : word);
  }
}
