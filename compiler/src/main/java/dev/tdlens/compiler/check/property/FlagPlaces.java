package dev.tdlens.compiler.check.property;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.grammar.text.Span;
import java.util.List;

/** Points a finding about an instruction's field at the places where it can be changed. */
final class FlagPlaces {
  private FlagPlaces() {}

  /** The finding, also showing the last {@code let} of a field and each {@code defm} above it. */
  static Diagnostic showing(Diagnostic finding, Def instruction, String field) {
    List<History.Write> writes = instruction.writesTo(field);
    List<Span> locations = instruction.locations();
    Diagnostic shown = finding.about(field);
    if (writes.size() > 1) {
      shown = shown.withRelated(field + " is set here", writes.get(writes.size() - 1).span());
    }
    return shown.instantiatedAt(locations.subList(1, locations.size()));
  }

  /** The same for a field that a {@code let} sets wrongly: its instructions share one finding. */
  static Diagnostic blaming(Diagnostic finding, Def instruction, String field) {
    List<History.Write> writes = instruction.writesTo(field);
    Diagnostic shown = showing(finding, instruction, field);
    return writes.size() < 2 ? shown : shown.causedBy(writes.get(writes.size() - 1).span(), field);
  }
}
