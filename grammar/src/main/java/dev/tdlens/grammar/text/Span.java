package dev.tdlens.grammar.text;

/**
 * A range of source, counted from its anchor, so that cached results stay valid when text above
 * them changes.
 */
public record Span(Anchor anchor, int start, int end) {
  // Written out, since the generated methods are slow without the optimising compiler.
  @Override
  public boolean equals(Object other) {
    return other instanceof Span that
        && start == that.start
        && end == that.end
        && anchor.equals(that.anchor);
  }

  @Override
  public int hashCode() {
    return (anchor.hashCode() * 31 + start) * 31 + end;
  }
}
