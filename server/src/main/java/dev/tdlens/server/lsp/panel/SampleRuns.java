package dev.tdlens.server.lsp.panel;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Samples;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.trace.SelectionLog;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Refusal;
import dev.tdlens.server.lsp.session.Snapshot;
import dev.tdlens.server.render.LogJson;
import dev.tdlens.server.render.RunJson;

/** Runs DAGs and resolves logs for the run panel. Answers are the commands' JSON, with URIs. */
public record SampleRuns(Editor editor, Snapshot snapshot) {
  /** A DAG and features that satisfy the first pattern of the statement at an offset. */
  public Evidence sampleAt(int offset) {
    PatternEntry entry = Backends.typical(Backends.requireEntriesAt(snapshot, offset), snapshot);
    Analysis analysis = Backends.results(snapshot).analysis();
    return Samples.of(
            entry, analysis.patterns().orElseThrow().target(), analysis.cpp().orElseThrow())
        .orElseThrow(() -> new Refusal("No subtarget satisfies this pattern's predicates."));
  }

  public JsonObject select(Request request) {
    try {
      return RunJson.of(Backends.runner(snapshot).run(request), places());
    } catch (InputException unreadable) {
      throw new Refusal(unreadable);
    }
  }

  public JsonObject trace(String log) {
    return LogJson.of(SelectionLog.resolve(log, Backends.table(snapshot)), places());
  }

  private Places places() {
    Program program = Backends.results(snapshot).analysis().program();
    return Backends.places(
        snapshot,
        path ->
            program.partsOf(path).stream()
                .findFirst()
                .map(part -> editor.uris().toUri(part.file()))
                .orElseGet(() -> editor.uris().toUri(path)));
  }
}
