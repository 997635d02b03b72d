package dev.tdlens.server.lsp.panel;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.isel.meaning.Prover;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.replay.RecordedExample;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Sample;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.trace.SelectionLog;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Refusal;
import dev.tdlens.server.lsp.session.Snapshot;
import dev.tdlens.server.render.ImpactJson;
import dev.tdlens.server.render.LogJson;
import dev.tdlens.server.render.ProofJson;
import dev.tdlens.server.render.RunJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs DAGs and resolves logs for the run panel. Answers are the commands' JSON, with URIs. */
public record SampleRuns(Editor editor, Snapshot snapshot) {
  /** All that {@code select} needs to make a pattern's own run. */
  public record Input(
      String dag, List<String> features, Map<String, Boolean> assume, String pattern) {}

  public Input sampleAt(int offset) {
    Sample sample = Backends.patternAt(snapshot, offset).sample(snapshot);
    if (!(sample instanceof Sample.Found found)) {
      throw new Refusal(
          "This pattern has no sample: " + ((Sample.Unavailable) sample).reason() + ".");
    }
    Evidence input = found.input();
    return new Input(input.dag(), input.features(), input.assumed(), names().of(found.entry()));
  }

  /** The same for a recorded block, whose DAG is a dump under a line that names its test. */
  public Input exampleAt(int offset) {
    RecordedExample example = new RecordedRuns(snapshot).exampleAt(offset);
    Request request = example.request();
    PatternEntry entry = snapshot.entriesOf(List.of(example.pattern())).get(0);
    return new Input(
        "; " + example.origin() + "\n" + request.text(),
        request.features(),
        request.assumed(),
        names().of(entry));
  }

  /** What the patterns as they are now change in the recording; null if there is none. */
  public @Nullable JsonObject impact() {
    return new RecordedRuns(snapshot)
        .await()
        .map(impact -> ImpactJson.of(impact, places()))
        .orElse(null);
  }

  private EntryNames names() {
    return new EntryNames(Backends.table(snapshot).patterns());
  }

  /** The run is about a pattern if one is named, and an edit has not taken it away. */
  public JsonObject select(Request request, @Nullable String pattern) {
    Def about =
        Optional.ofNullable(pattern).flatMap(names()::find).map(PatternEntry::def).orElse(null);
    try {
      Run run = Backends.runner(snapshot).run(request, Stream.ofNullable(about).toList());
      JsonObject json = RunJson.of(run, places());
      refutationIn(run, about)
          .ifPresent(it -> json.add("counterexample", ProofJson.counterexample(it, places())));
      return json;
    } catch (InputException unreadable) {
      throw new Refusal(unreadable);
    }
  }

  /** What refutes the pattern that a run is about, or one that it selects. */
  private Optional<Prover.Judged> refutationIn(Run run, @Nullable Def about) {
    Stream<Def> winners =
        run.selection().matches().stream()
            .flatMap(match -> match.entry().stream())
            .map(PatternEntry::def);
    Set<Def> defs = Stream.concat(Stream.ofNullable(about), winners).collect(Collectors.toSet());
    return Backends.results(snapshot).analysis().prover().flatMap(it -> it.refutationAmong(defs));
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
