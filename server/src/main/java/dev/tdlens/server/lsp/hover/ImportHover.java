package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.global.DefImport;
import dev.tdlens.compiler.isel.global.EntryImport;
import dev.tdlens.compiler.isel.global.Importer;
import dev.tdlens.compiler.isel.global.Skip;
import dev.tdlens.compiler.isel.global.mir.Banks;
import dev.tdlens.compiler.isel.global.mir.GenericMir;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.server.lsp.protocol.Markup;
import dev.tdlens.server.lsp.session.Results;
import java.util.List;
import java.util.stream.Collectors;

/** Writes GlobalISel's verdict on a pattern, and the generic MIR that it matches. */
record ImportHover(Card card) {
  private static final int MOST_REASONS = 3;

  /** Writes nothing for a backend without GlobalISel. */
  void write(PatternEntry shown) {
    Analysis analysis = card.snapshot().results().map(Results::analysis).orElse(null);
    if (analysis == null
        || analysis.dead().filter(dead -> dead.selectors().globalISel()).isEmpty()) {
      return;
    }
    PatternSet patterns = analysis.patterns().orElseThrow();
    Importer importer = analysis.importer(Monitor.NONE).orElseThrow();
    verdict(DefImport.of(shown.def(), patterns, importer));
    EntryImport form = importer.importOf(shown, patterns);
    if (form.isImported() && form.match() != null) {
      Banks banks =
          new Banks(analysis.records().derivedFrom("RegisterBank"), patterns.target().registers());
      card.in(Card.Section.GENERIC_MIR).code("mir", GenericMir.of(form.match(), banks));
    }
  }

  private void verdict(DefImport imports) {
    Markup out = card.in(Card.Section.VERDICT);
    List<Skip> skips = imports.skips();
    if (skips.isEmpty()) {
      out.titled("GlobalISel imports it.", "");
      return;
    }
    String title =
        imports.importedForms() == 0
            ? "GlobalISel skips it:"
            : "GlobalISel imports %d of its %d forms, and skips the rest:"
                .formatted(imports.importedForms(), imports.forms().size());
    String causes =
        skips.stream().limit(MOST_REASONS).map(Skip::cause).collect(Collectors.joining("; "));
    int more = skips.size() - MOST_REASONS;
    out.titled(
        title, causes + (more > 0 ? "; and " + more + " more. " : ". ") + skips.get(0).repair());
  }
}
