package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A physical register: a def, or one of the tuples that a {@code RegisterTuples} def makes. */
public final class Register {
  private final String name;
  private final Def origin;
  private final Def prototype;
  private final @Nullable List<Register> tupleParts;
  private int number;

  Register(Def def) {
    this(def.name(), def, def, null);
  }

  Register(String name, Def origin, Def prototype, @Nullable List<Register> tupleParts) {
    this.name = name;
    this.origin = origin;
    this.prototype = prototype;
    this.tupleParts = tupleParts;
  }

  /** Whether a register's def is another's, or has it among its sub-registers at any depth. */
  public static boolean holds(Def whole, Def part) {
    return whole == part || whole.defs("SubRegs").stream().anyMatch(each -> holds(each, part));
  }

  /** Whether two registers' defs are one, or have a part in common. */
  public static boolean overlap(Def one, Def other) {
    return holds(other, one) || one.defs("SubRegs").stream().anyMatch(part -> overlap(part, other));
  }

  public String name() {
    return name;
  }

  /** The register's def, or the {@code RegisterTuples} def that made it. */
  public Def origin() {
    return origin;
  }

  /** The value in the target's enumeration of registers, from 1. */
  public int number() {
    return number;
  }

  void assignNumber(int assigned) {
    number = assigned;
  }

  /** The def whose fields it has; a tuple takes them from its first part. */
  Def prototype() {
    return prototype;
  }

  /** The registers that a tuple is made of; null for a def. */
  public @Nullable List<Register> tupleParts() {
    return tupleParts;
  }

  boolean isArtificial() {
    return prototype.find("isArtificial") == BitValue.ONE;
  }

  boolean isCoveredByParts() {
    return tupleParts != null || prototype.find("CoveredBySubRegs") == BitValue.ONE;
  }

  @Override
  public String toString() {
    return name;
  }
}
