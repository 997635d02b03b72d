package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.cli.report.GithubReport;
import dev.tdlens.server.cli.report.JsonReport;
import dev.tdlens.server.cli.report.Report;
import dev.tdlens.server.cli.report.SarifReport;
import dev.tdlens.server.cli.report.Summary;
import dev.tdlens.server.cli.report.TextReport;
import dev.tdlens.server.fix.FixTrial;
import dev.tdlens.server.workspace.Acceptance;
import dev.tdlens.server.workspace.CppFolders;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Findings;
import dev.tdlens.server.workspace.Repositories;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.baseline.Baseline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tdlens lint}. */
@Command(description = "Report errors and hazards.", sortOptions = false)
public final class LintCommand extends Subcommand {
  /** Fixes that overlap wait for the next round, as do those that a fix brings to light. */
  private static final int FIX_ROUNDS = 5;

  enum Format {
    TEXT,
    JSON,
    SARIF,
    GITHUB
  }

  enum Color {
    AUTO,
    ALWAYS,
    NEVER
  }

  /** The first three are in the order of {@link Severity}. */
  enum Threshold {
    ERROR,
    WARNING,
    INFO,
    NEVER;

    boolean isReachedBy(Finding finding) {
      return this != NEVER && finding.severity().compareTo(Severity.valueOf(name())) <= 0;
    }
  }

  @Parameters(
      paramLabel = "PATH",
      description = {
        "An included file means its root, and a folder every root in it.",
        "A C++ file means the roots beside it.",
        "Default: the roots in the settings, or else the working folder."
      })
  List<Path> paths = new ArrayList<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text, json, sarif or github.")
  Format format = Format.TEXT;

  @Option(
      names = "--fail-on",
      paramLabel = "SEVERITY",
      description = "Exit with 1 from: error, warning (default), info or never.")
  Threshold failOn = Threshold.WARNING;

  @Option(names = "--info", description = "Show info findings in text and github output too.")
  boolean info;

  @Option(
      names = "--enable",
      paramLabel = "RULE",
      split = ",",
      description = "Add and show rules that are off by default; 'all' for all.")
  List<String> enabled = new ArrayList<>();

  @Option(
      names = "--gen",
      paramLabel = "NAME",
      split = ",",
      description =
          "The back ends of llvm-tblgen whose errors count, such as emitter (default: those of"
              + " the settings or of CMakeLists.txt, or else dag-isel).")
  List<String> generators = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Leave out the findings in FILE. Default: the baseline in the settings.")
  @Nullable Path baseline;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Accept today's findings by writing them to FILE.")
  @Nullable Path newBaseline;

  @Option(names = "--fix", description = "Apply the safe fixes.")
  boolean fix;

  @Option(
      names = "--try-all-fixes",
      description = "Try and list every fix, however long that takes on a large backend.")
  boolean allFixes;

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description = "Keep an index of LLVM's includes in DIR (default: ~/.cache/tdlens).")
  @Nullable Path cache;

  @Option(names = "--no-cache", description = "Neither read nor write that index.")
  boolean noCache;

  @Option(names = "--color", paramLabel = "WHEN", description = "auto, always or never.")
  Color color = Color.AUTO;

  @Override
  public Integer call() throws IOException {
    for (String rule : enabled) {
      if (!rule.equals(Findings.ALL_RULES) && !Rules.codes().contains(rule)) {
        throw ExplainCommand.noSuchRule(rule, Rules.codes());
      }
    }
    Collection<Root> roots = roots();
    ListedFixes fixes = new ListedFixes(allFixes);
    Findings findings = check(roots, fixes, fix);
    List<Finding> all = findings.list();
    List<Finding> found = newBaseline == null ? all : accept(findings, newBaseline);
    List<Finding> shown = found.stream().filter(this::isShown).toList();
    List<Finding> vetted = shown.stream().map(fixes::vetted).toList();
    report(roots).write(vetted, terminal().out());
    terminal().out().flush();
    if (listsFixes()) {
      fixes.noteOn(shown).ifPresent(terminal()::note);
    }
    if (format == Format.TEXT) {
      int hidden = found.size() - shown.size();
      int held = findings.heldCount() + all.size() - found.size();
      terminal().note(Summary.of(vetted, roots.size(), hidden, held));
    }
    return found.stream().anyMatch(failOn::isReachedBy) ? ExitStatus.FINDINGS : ExitStatus.CLEAN;
  }

  /** Writes a baseline, and returns the findings that it cannot hold. */
  private List<Finding> accept(Findings findings, Path name) throws IOException {
    Path file = Sources.canonical(terminal().folder().resolve(name));
    // A forgotten file name makes the option take the next argument, which is a source file.
    String old = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    if (!old.isBlank() && !old.contains("\"findings\"") && !old.strip().equals("{}")) {
      throw new CommandException(
          file + " is not a baseline, and is left as it is. Name another file.");
    }
    AtomicFile.write(file, findings.asBaseline());
    List<Finding> errors = findings.rejections();
    if (!errors.isEmpty()) {
      terminal()
          .note(
              "errors cannot be accepted, and may hide findings. Write the baseline again once they are mended.");
    }
    return errors;
  }

  private Baseline baselineOf(Root root) {
    if (newBaseline != null) {
      return Baseline.NONE;
    }
    return Acceptance.read(
        baseline == null ? root.settings().baseline() : existing(baseline), workspace().sources());
  }

  private Collection<Root> roots() {
    List<BackEnd> backEnds = generators.stream().map(LintCommand::backEnd).toList();
    List<Path> given = paths.isEmpty() ? workspace().settings(terminal().folder()).roots() : paths;
    Map<Path, Root> roots = new TreeMap<>();
    for (Path path : given.isEmpty() ? List.of(Path.of(".")) : given) {
      rootsMeantBy(path).forEach(root -> roots.putIfAbsent(root.path(), root));
    }
    if (!backEnds.isEmpty()) {
      roots.replaceAll((path, root) -> root.running(backEnds));
    }
    List<String> rules = enabled.contains(Findings.ALL_RULES) ? Rules.codes() : enabled;
    roots.replaceAll((path, root) -> root.enabling(rules));
    return roots.values();
  }

  private static BackEnd backEnd(String name) {
    return BackEnd.named(name)
        .orElseThrow(
            () ->
                new CommandException(
                    "--gen does not know '%s'. Choose from: %s."
                        .formatted(name, String.join(", ", BackEnd.flags()))));
  }

  private List<Root> rootsMeantBy(Path path) {
    Path place = existing(path);
    boolean folder = Files.isDirectory(place);
    if (!folder && !CppFolders.isCpp(path)) {
      return List.of(rootOf(path));
    }
    List<Root> roots = workspace().rootsIn(folder ? place : place.resolveSibling(""));
    if (roots.isEmpty()) {
      throw new CommandException(
          "there is no .td file " + (folder ? "in " : "beside ") + path + ".");
    }
    return roots;
  }

  private Findings check(Collection<Root> roots, ListedFixes fixes, boolean fixing)
      throws IOException {
    Findings findings = new Findings(Set.copyOf(enabled));
    Optional<Path> cacheFolder =
        Optional.ofNullable(cache)
            .map(terminal().folder()::resolve)
            .or(IncludeCache::usualFolder)
            .filter(folder -> !noCache);
    LintCompilers compiler = new LintCompilers(workspace().sources(), cacheFolder);
    Fixer fixer = new Fixer(workspace().sources(), terminal());
    Set<SourceFile> read = new HashSet<>();
    int done = 0;
    for (Root root : roots) {
      String count = roots.size() > 1 ? " (" + ++done + "/" + roots.size() + ")" : "";
      String name = terminal().display(root.path()) + count;
      Baseline accepted = baselineOf(root);
      Analysis analysis = analyse(compiler, root, name);
      for (int round = 0; fixing && round < FIX_ROUNDS; round++) {
        List<Finding> own = findingsOf(root, analysis, accepted).atEveryPlace();
        if (!fixer.apply(own, trial(root, analysis, roots))) {
          break;
        }
        analysis = analyse(compiler, root, name);
      }
      tellNotes(root, analysis);
      findings.add(root, analysis, accepted);
      read.addAll(analysis.program().files());
      List<Finding> fixable =
          findingsOf(root, analysis, accepted).list().stream()
              .filter(each -> listsFixes() && isShown(each) && !each.fixes().isEmpty())
              .toList();
      if (!fixable.isEmpty()) {
        try (var progress = new ProgressLine(terminal(), name + ": trying fixes")) {
          fixes.tryFixesOf(fixable, trial(root, analysis, roots), progress);
        }
      }
    }
    // A fix for a later root has changed a file of an earlier one.
    boolean stale = read.stream().map(SourceFile::path).distinct().count() < read.size();
    return fixing && stale ? check(roots, fixes, false) : findings;
  }

  private Analysis analyse(LintCompilers compiler, Root root, String name) {
    try (var progress = new ProgressLine(terminal(), name)) {
      return compiler.analyse(root.options(), progress);
    }
  }

  private Findings findingsOf(Root root, Analysis analysis, Baseline accepted) {
    Findings findings = new Findings(Set.copyOf(enabled));
    findings.add(root, analysis, accepted);
    return findings;
  }

  private FixTrial trial(Root root, Analysis analysis, Collection<Root> roots) {
    return new FixTrial(root, analysis, Set.copyOf(enabled), workspace(), roots);
  }

  private boolean listsFixes() {
    return format != Format.GITHUB;
  }

  private boolean isShown(Finding finding) {
    return finding.severity() != Severity.INFO
        || info
        || failOn == Threshold.INFO
        || format == Format.JSON
        || format == Format.SARIF
        || enabled.contains(Findings.ALL_RULES)
        || enabled.contains(finding.code());
  }

  private Report report(Collection<Root> roots) {
    boolean colored =
        color == Color.ALWAYS
            || (color == Color.AUTO
                && terminal().interactive()
                && System.getenv("NO_COLOR") == null);
    return switch (format) {
      case TEXT -> new TextReport(terminal()::display, colored);
      case JSON -> new JsonReport(terminal()::display);
      case SARIF -> new SarifReport(terminal().folder(), repository(roots), Cli.version());
      case GITHUB -> new GithubReport(repository(roots));
    };
  }

  /** The repository of the working folder, or else of a root; the working folder if none. */
  private Path repository(Collection<Root> roots) {
    return Stream.concat(Stream.of(terminal().folder()), roots.stream().map(Root::path))
        .flatMap(path -> Repositories.around(path).stream())
        .findFirst()
        .orElse(terminal().folder());
  }
}
