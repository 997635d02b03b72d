package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;

/** Places a finding about one field of a def. */
public final class FieldPlaces {
  private FieldPlaces() {}

  /** A finding on the def's own {@code let} of a field, or else on the def. It shows the other. */
  public static Diagnostic finding(RulePage page, String message, Def def, String field) {
    Span own = def.ownLetOf(field);
    if (own != null) {
      return page.finding(message, own).withRelated("it applies to this record", def.span());
    }
    Span inherited = Rejection.placeOf(def, field);
    Diagnostic finding = page.finding(message, def.span());
    return inherited.equals(def.span())
        ? finding
        : finding.withRelated(field + " is set here", inherited);
  }
}
