package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.isel.run.dump.DumpChoice;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.input.Triple;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.render.DagDot;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.render.RunText;
import dev.tdlens.server.render.Json;
import dev.tdlens.server.render.RunJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
      names = "--cpu",
      paramLabel = "NAME",
      description = "A processor, whose features are added.")
  @Nullable String cpu;

  @Option(
      names = "--triple",
      paramLabel = "TRIPLE",
      description =
          "A target triple, which sets the width of a pointer and its architecture's features.")
  @Nullable String triple;

  @Option(
      names = "--why-not",
      paramLabel = "PATTERN",
      description =
          "Tell how a pattern fares. Give its name, an instruction that it selects, or FILE:LINE.")
  @Nullable String whyNot;

  @Option(
      names = "--function",
      paramLabel = "NAME",
      description = "The function of the dump to run.")
  String function = "";

  @Option(
      names = "--block",
      paramLabel = "BLOCK",
      description = "The block of the dump to run, by its number or name.")
  String block = "";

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
    Runner runner = new Runner(table, analysis.cpp().orElseThrow(), Monitor.NONE);
    List<Def> patterns =
        whyNot == null ? List.of() : NamedPattern.find(whyNot, analysis, table.patterns());
    Request request;
    Run run;
    try {
      request = request(table.patterns().target(), runner);
      run = runner.run(request, patterns);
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

  private Request request(Target target, Runner runner) throws IOException {
    Triple machine =
        triple == null ? new Triple(0, List.of()) : Triple.of(triple, runner.featureNames());
    Set<String> names = new LinkedHashSet<>(machine.features());
    if (cpu != null) {
      names.addAll(featuresOf(cpu, target));
    }
    Arrays.stream(features.split(","))
        .map(name -> name.strip().replaceFirst("^\\+", ""))
        .filter(name -> !name.isEmpty())
        .forEach(names::add);
    DumpChoice choice = new DumpChoice(function, block);
    if (input.dump == null && !choice.equals(DumpChoice.ANY)) {
      throw new CommandException("--function and --block choose a part of a --dump.");
    }
    return new Request(
        input.dump == null ? Request.Syntax.EXPRESSION : Request.Syntax.DUMP,
        input.dump == null ? input.expression : read(input.dump),
        List.copyOf(names),
        assumptions(),
        machine.pointerBits(),
        choice);
  }

  private static List<String> featuresOf(String processor, Target target) {
    List<String> known =
        target.records().derivedFrom("Processor").stream().map(def -> def.text("Name")).toList();
    return target
        .featuresOfProcessor(processor)
        .orElseThrow(
            () ->
                new CommandException(
                    "the target has no processor '"
                        + processor
                        + "'."
                        + Spelling.hint(processor, known)));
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
