package dev.tdlens.server.cli.replay;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.replay.Recorder;
import dev.tdlens.compiler.isel.replay.Recording;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.server.cli.AtomicFile;
import dev.tdlens.server.cli.CommandException;
import dev.tdlens.server.cli.ExitStatus;
import dev.tdlens.server.cli.MatcherCommand;
import dev.tdlens.server.cli.report.TextReport;
import dev.tdlens.server.workspace.recording.Llc;
import dev.tdlens.server.workspace.recording.RecordingFile;
import dev.tdlens.server.workspace.recording.TestRuns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tdlens record}. */
@Command(description = "Record what llc selects for some tests, for impact and coverage.")
public final class RecordCommand extends MatcherCommand {
  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "TEST",
      description = "A .ll test with RUN lines, or a folder of them.")
  List<Path> tests = new ArrayList<>();

  @Option(
      names = "--llc",
      required = true,
      paramLabel = "PATH",
      description = "An llc with assertions, built from this root.")
  Path llc = Path.of("");

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "Where to write the recording.")
  Path output = Path.of("");

  @Override
  protected int run(Analysis analysis, MatcherTable table, Places places) throws IOException {
    Path file = terminal().folder().resolve(output);
    if (Files.exists(file) && Files.size(file) > 0 && !RecordingFile.startsAsOne(file)) {
      throw new CommandException(output + " exists and is not a recording, so it is left alone.");
    }
    Recorder recorder = new Recorder(table, analysis.cpp().orElseThrow());
    Llc program = new Llc(existing(llc).toAbsolutePath());
    List<TestRuns.TestFile> files = testFiles();
    TestRuns.Harvest harvest =
        withProgress(
            monitor -> {
              try {
                return TestRuns.of(files, program, recorder, monitor);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    harvest
        .skipped()
        .forEach(reason -> terminal().note(TextReport.printable("skipped " + reason + ".")));
    if (harvest.functions().isEmpty()) {
      throw new CommandException("no test gave a function to record, so nothing was written.");
    }
    Places byName = new Places(analysis.program(), path -> String.valueOf(path.getFileName()));
    Recording recording =
        recorder.finish(harvest.functions(), entry -> byName.of(Places.spanOf(entry)));
    AtomicFile.write(file, RecordingFile.encode(recording));
    terminal().note(summary(recording, harvest.runs()));
    return ExitStatus.CLEAN;
  }

  private List<TestRuns.TestFile> testFiles() throws IOException {
    Set<Path> found = new LinkedHashSet<>();
    for (Path given : tests) {
      Path start = existing(given).normalize();
      try (Stream<Path> files = Files.walk(start, FileVisitOption.FOLLOW_LINKS)) {
        files
            .filter(Files::isRegularFile)
            .filter(each -> each.equals(start) || each.toString().endsWith(".ll"))
            .sorted()
            .forEach(found::add);
      }
    }
    return found.stream()
        .map(path -> new TestRuns.TestFile(path, terminal().display(path)))
        .toList();
  }

  private static String summary(Recording recording, int runs) {
    List<Recording.Choice> choices =
        recording.routines().stream()
            .flatMap(each -> each.blocks().stream())
            .flatMap(block -> block.choices().stream())
            .toList();
    long replayed = choices.stream().filter(Recording.Choice::isReplayed).count();
    long functions =
        recording.routines().stream()
            .map(each -> List.of(each.test(), each.name()))
            .distinct()
            .count();
    return String.format(
        Locale.ROOT,
        "recorded %s in %s. The table selected %s, and a replay agrees on %d (%.1f%%).",
        Phrases.count(functions, "function"),
        Phrases.count(runs, "run"),
        Phrases.count(choices.size(), "node"),
        replayed,
        100.0 * replayed / Math.max(1, choices.size()));
  }
}
