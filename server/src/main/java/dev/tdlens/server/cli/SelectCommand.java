package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.render.DagDot;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.render.RunText;
import dev.tdlens.server.render.Json;
import dev.tdlens.server.render.RunJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tdlens select}. */
@Command(description = "Run a DAG through instruction selection, and explain each step.")
public final class SelectCommand extends MatcherCommand {
  /** The forms of a run. */
  enum Format {
    TEXT,
    JSON,
    DOT
  }

  /** Where the DAG comes from. */
  static final class Input {
    @Option(
        names = "--dag",
        paramLabel = "EXPR",
        description = "A DAG in pattern syntax: (i32 (add i32:$$a, (i32 5))).")
    String expression = "";

    @Option(
        names = "--dump",
        paramLabel = "FILE",
        description = "A DAG as llc prints it; - is standard input.")
    @Nullable Path dump;
  }

  @ArgGroup(multiplicity = "1")
  Input input = new Input();

  @Option(
      names = "--features",
      paramLabel = "A,B",
      description = "Subtarget features, by their -mattr names.")
  String features = "";

  @Option(
      names = "--assume",
      paramLabel = "NAME=true|false",
      description = "Decide one of the assumptions that a run lists.")
  List<String> assumed = new ArrayList<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or dot.")
  Format format = Format.TEXT;

  @Option(names = "--all-steps", description = "In text, show every row of the table that ran.")
  boolean allSteps;

  @Override
  protected int run(Analysis analysis, MatcherTable table, Places places) throws IOException {
    Request request = request();
    Run run;
    try {
      run = new Runner(table, analysis.cpp().orElseThrow(), Monitor.NONE).run(request);
    } catch (InputException e) {
      throw new CommandException(String.valueOf(e.getMessage()), e);
    }
    for (String name : request.assumed().keySet()) {
      if (run.assumptions().stream().noneMatch(made -> made.name().equals(name))) {
        terminal().note("this run makes no assumption named '" + name + "'.");
      }
    }
    terminal()
        .out()
        .write(
            switch (format) {
              case TEXT -> allSteps ? RunText.withAllSteps(run, places) : RunText.of(run, places);
              case JSON -> Json.print(RunJson.of(run, places));
              case DOT -> DagDot.of(run);
            });
    return run.faults().isEmpty() ? ExitStatus.CLEAN : ExitStatus.FINDINGS;
  }

  private Request request() throws IOException {
    List<String> names =
        Arrays.stream(features.split(","))
            .map(name -> name.strip().replaceFirst("^\\+", ""))
            .filter(name -> !name.isEmpty())
            .toList();
    return input.dump == null
        ? new Request(Request.Syntax.EXPRESSION, input.expression, names, assumptions())
        : new Request(Request.Syntax.DUMP, read(input.dump), names, assumptions());
  }

  /** A name may be C++ with an equals sign of its own. */
  private Map<String, Boolean> assumptions() {
    Map<String, Boolean> values = new TreeMap<>();
    for (String each : assumed) {
      if (!each.matches("(?s).+=(true|false)")) {
        throw new CommandException("--assume takes NAME=true or NAME=false, not '" + each + "'.");
      }
      values.put(each.substring(0, each.lastIndexOf('=')), each.endsWith("true"));
    }
    return values;
  }
}
