package dev.tdlens.compiler.release;

/** What the TableGen language gained or changed, apart from new operators. */
public enum LanguageTrait implements LlvmRelease.Trait {
  /** The innermost declaration of a name wins; before, template parameters beat variables. */
  INNERMOST_NAME_WINS(17),
  /** An unresolved instance prints each argument with its index or name. */
  LABELLED_ARGUMENTS(17),
  /** {@code !and} and {@code !or} fold as soon as their first operand decides. */
  SHORT_CIRCUITS(20),
  /** They then do not work out their second operand, so it makes no records and no errors. */
  SKIPS_DECIDED_OPERAND(21),
  /** A record may reach one class through two parents. */
  REPEATED_ANCESTORS(21),
  /** What derives from a forward-declared class gains the parents that the class gets later. */
  LATER_PARENTS(21),
  /** {@code !isa} waits for its operand's value before it answers no. */
  PATIENT_ISA(21),
  /** The name on a dag's operator survives {@code !foreach} and prints with its {@code $}. */
  OPERATOR_NAMES(21),
  /** The name on a dag's operator survives {@code !con}. */
  CONCATENATED_OPERATOR_NAMES(22),
  /** A shift by less than 0 or more than 63 is an error. */
  CHECKED_SHIFTS(22),
  /** {@code !cond} does not work out the clauses after one whose test holds. */
  COND_STOPS_AT_TRUE(23),
  /** A top-level {@code let} no longer takes its bits in angle brackets. */
  BRACED_LET_BITS(23),
  /** A multiclass converts the arguments that it gives to its parents, and so checks them. */
  TYPED_MULTICLASS_PARENTS(23);

  private final int since;

  LanguageTrait(int since) {
    this.since = since;
  }

  @Override
  public int since() {
    return since;
  }
}
