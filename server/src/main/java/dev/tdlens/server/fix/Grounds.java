package dev.tdlens.server.fix;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.source.SourceSnapshot;
import dev.tdlens.grammar.parse.ParsedFile;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Findings;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Workspace;
import dev.tdlens.server.workspace.baseline.Baseline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The ways in which a file is compiled: each root that holds it, with each choice of the macros
 * that the backend tests. All are forks of one analysis.
 */
final class Grounds {
  /** Enough for every choice of four macros. */
  static final int MOST_CHOICES = 16;

  /** A fork of an empty backend costs about as much as so many records. */
  static final int BASE_WORK = 20_000;

  /** One root with one choice of macros, and what a user of it sees. */
  static final class Ground {
    final Root root;
    final Analysis analysis;
    final List<Finding> findings;

    /** The edits of each fix that the findings have. */
    final Set<List<Finding.Edit>> proposals = new HashSet<>();

    /** Tells it from the root at hand, as in "other.td with -DV2". */
    final String name;

    private Ground(Root root, Analysis analysis, List<Finding> findings, String name) {
      this.root = root;
      this.analysis = analysis;
      this.findings = findings;
      this.name = name;
      findings.forEach(finding -> finding.fixes().forEach(fix -> proposals.add(fix.edits())));
    }
  }

  /** The grounds of some files, and whether they are all that there are. */
  record Choices(List<Ground> grounds, boolean complete) {}

  final Ground home;
  private final Set<String> enabled;
  private final Workspace workspace;
  private final Collection<Root> known;
  private final SourceSnapshot files;
  private final Map<Path, List<Root>> roots = new HashMap<>();
  private final Map<Path, Choices> byRoot = new HashMap<>();
  private long work;

  Grounds(
      Root root,
      Analysis analysis,
      Set<String> enabled,
      Workspace workspace,
      Collection<Root> known) {
    this.enabled = enabled;
    this.workspace = workspace;
    this.known = known;
    files = new SourceSnapshot(workspace.sources()).keeping(analysis.program().files());
    home = ground(root, analysis, String.valueOf(root.path().getFileName()));
  }

  /** The grounds that may hold some files, beginning with {@link #home}. */
  Choices of(Collection<Path> paths, Monitor monitor) {
    Map<Path, Root> all = new LinkedHashMap<>(Map.of(home.root.path(), home.root));
    for (Path file : paths) {
      roots
          .computeIfAbsent(file, this::rootsOf)
          .forEach(root -> all.putIfAbsent(root.path(), root));
    }
    List<Choices> each =
        all.values().stream()
            .map(root -> byRoot.computeIfAbsent(root.path(), path -> choices(root, monitor)))
            .toList();
    return new Choices(
        each.stream().flatMap(choices -> choices.grounds.stream()).toList(),
        each.stream().allMatch(Choices::complete));
  }

  /** A ground as a patch leaves it. */
  Ground after(Ground before, Patch patch, Monitor monitor) {
    Analysis fork = before.analysis.withTexts(patch.texts(), monitor);
    return ground(before.root, counted(fork), before.name);
  }

  /** Whether the other roots, and the files that they read, are still as they were found. */
  boolean areCurrent() {
    return roots.entrySet().stream()
            .allMatch(each -> each.getValue().equals(rootsOf(each.getKey())))
        && byRoot.values().stream()
            .flatMap(choices -> choices.grounds.stream())
            .flatMap(ground -> ground.analysis.program().files().stream())
            .distinct()
            .allMatch(file -> workspace.sources().read(file.path()).equals(Optional.of(file)));
  }

  private List<Root> rootsOf(Path file) {
    return workspace.rootsHolding(file, known);
  }

  /** The records of all forks so far, which is what their time grows with. */
  long work() {
    return work;
  }

  /** Turns one macro after another on or off. That may show the tests of further macros. */
  private Choices choices(Root root, Monitor monitor) {
    List<Ground> found = new ArrayList<>();
    List<Set<String>> wanted = new ArrayList<>(List.of(root.options().macros()));
    while (found.size() < Math.min(wanted.size(), MOST_CHOICES)) {
      Set<String> macros = wanted.get(found.size());
      Ground from = found.isEmpty() ? home : found.get(0);
      Ground ground =
          root == home.root && found.isEmpty() ? home : fork(from, root, macros, monitor);
      found.add(ground);
      for (String macro : freeMacros(ground)) {
        Set<String> next = new TreeSet<>(macros);
        if (!next.remove(macro)) {
          next.add(macro);
        }
        if (!wanted.contains(next)) {
          wanted.add(next);
        }
      }
    }
    return new Choices(found, found.size() == wanted.size());
  }

  private Ground fork(Ground from, Root root, Set<String> macros, Monitor monitor) {
    CompileOptions options = root.options().defining(macros);
    Analysis analysis = from.analysis.fork(files).analyse(options, monitor);
    StringBuilder name = new StringBuilder().append(root.path().getFileName());
    Set<String> usual = root.options().macros();
    macros.stream().filter(m -> !usual.contains(m)).forEach(m -> name.append(" with -D" + m));
    usual.stream().filter(m -> !macros.contains(m)).forEach(m -> name.append(" without -D" + m));
    return ground(root, counted(analysis), name.toString());
  }

  /** The macros that the backend tests and does not define, as it does an include's guard. */
  private static SortedSet<String> freeMacros(Ground ground) {
    Program program = ground.analysis.program();
    SortedSet<String> tested = new TreeSet<>();
    Set<String> defined = new HashSet<>();
    List<ParsedFile> own =
        program.files().stream()
            .filter(file -> !ground.root.belongsToLlvm(file.path()))
            .flatMap(file -> program.partsOf(file.path()).stream())
            .map(Program.Part::parsed)
            .toList();
    own.forEach(file -> tested.addAll(file.testedMacros()));
    own.forEach(file -> defined.addAll(file.definedMacros()));
    tested.removeAll(defined);
    return tested;
  }

  private Analysis counted(Analysis fork) {
    work += BASE_WORK + fork.ownDefCount();
    return fork;
  }

  private Ground ground(Root root, Analysis analysis, String name) {
    Findings findings = new Findings(enabled);
    findings.add(root, analysis, Baseline.NONE);
    return new Ground(root, analysis, findings.atEveryPlace(), name);
  }
}
