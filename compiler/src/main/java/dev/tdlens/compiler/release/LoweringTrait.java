package dev.tdlens.compiler.release;

/** How releases differ in what they do between building a DAG and selecting from it. */
public enum LoweringTrait implements LlvmRelease.Trait {
  /** The default actions that changed over the releases before; in those they count as unknown. */
  CURRENT_DEFAULT_ACTIONS(22),

  /** The promotions and library calls that the legalizer gained over the releases before. */
  CURRENT_LEGALIZER(22);

  private final int since;

  LoweringTrait(int since) {
    this.since = since;
  }

  @Override
  public int since() {
    return since;
  }
}
