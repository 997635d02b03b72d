package dev.tdlens.compiler.eval.expand;

import java.util.ArrayList;
import java.util.List;

/** A multiclass: what a {@code defm} expands. Only its declaration changes it. */
public final class Multiclass {
  /** How much of the declaration could be read. */
  public enum Health {
    WHOLE,
    /** Some statements failed, so each {@code defm} makes fewer defs than its author expects. */
    PARTIAL,
    /** The parameters failed, so no {@code defm} can be checked. */
    BROKEN
  }

  private final Signature signature;
  private final List<Entry> entries = new ArrayList<>();
  private Health health = Health.WHOLE;

  public Multiclass(Signature signature) {
    this.signature = signature;
  }

  public Signature signature() {
    return signature;
  }

  /** The live list, to which the declaration adds. */
  public List<Entry> entries() {
    return entries;
  }

  public Health health() {
    return health;
  }

  public void setHealth(Health health) {
    this.health = health;
  }
}
