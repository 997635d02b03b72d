package dev.tdlens.server.lsp.rename;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.protocol.Refusal;
import java.util.List;

/** One rename: a symbol, and the name that it is to have. */
record Renaming(NameTarget symbol, String to) {
  String from() {
    return symbol.name();
  }

  boolean is(NameTarget.Kind kind) {
    return symbol.kind() == kind;
  }

  /** Refuses to rename a symbol, for a reason that names a place. */
  static Refusal refusal(NameTarget symbol, String reason) {
    return new Refusal("'" + symbol.name() + "' cannot be renamed: " + reason + ".");
  }

  Refusal refusal(String reason) {
    return refusal(symbol, reason);
  }

  /** How a reason names one field of a def, with the places of both. */
  static String describe(Analysis analysis, Def def, String field) {
    List<History.Write> writes = def.writesTo(field);
    String owner = describe(analysis, def);
    String set =
        writes.isEmpty()
            ? ""
            : Excerpts.place(analysis.program().locate(writes.get(writes.size() - 1).span()));
    return field
        + (set.isEmpty() || owner.endsWith(set) ? "" : " (set at " + set + ")")
        + " of "
        + owner;
  }

  static String describe(Analysis analysis, Def def) {
    Span outermost = def.locations().get(def.locations().size() - 1);
    return (def.isAnonymous() ? "the record" : "'" + def.name() + "'")
        + " at "
        + Excerpts.place(analysis.program().locate(outermost));
  }
}
