package dev.tdlens.server.workspace;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Interim;
import dev.tdlens.compiler.NewerLlvm;
import dev.tdlens.compiler.check.MergedFindings;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.WorkspacePages;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Blame;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.parse.ParsedFile;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.workspace.Finding.Role;
import dev.tdlens.server.workspace.baseline.Baseline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns diagnostics into what the user sees, for the editor and CI alike: located, with the
 * settings, allow comments and baseline applied, merged by cause, sorted, and each once however
 * many roots report it. Errors are never left out.
 */
public final class Findings {
  /** The name that stands for every rule among those to enable. */
  public static final String ALL_RULES = "all";

  /** What is reported of an allowance if no root needs it. */
  private record Unused(Finding finding, Baseline.Item item, Baseline baseline) {}

  private final Set<String> enabled;
  private final NavigableSet<Finding> kept = new TreeSet<>(Finding.ORDER);

  private final NavigableSet<Finding> rejections = new TreeSet<>(Finding.ORDER);
  private final NavigableSet<Finding> held = new TreeSet<>(Finding.ORDER);
  private final List<List<Baseline.Key>> keysByRoot = new ArrayList<>();

  private final Map<Allowance, Unused> ifUnused = new LinkedHashMap<>();
  private final Set<Allowance> used = new HashSet<>();

  /** Starts a collection in which some rules are on whatever the defaults and settings say. */
  public Findings(Set<String> enabled) {
    this.enabled = enabled;
  }

  /** What an editor shows for one root. */
  public static List<Finding> of(Root root, Analysis analysis, Baseline baseline) {
    Findings findings = new Findings(Set.of());
    findings.add(root, analysis, baseline);
    return findings.forEditor();
  }

  /** The same for an analysis under way, which cannot yet tell that an allowance is unused. */
  public static List<Finding> soFar(Root root, Interim interim, Baseline baseline) {
    Findings findings = new Findings(Set.of());
    List<Diagnostic> reported = interim.found().get();
    if (!reported.isEmpty()) {
      Program program = interim.program();
      List<Allowance> allowances = allowancesIn(ownFiles(root, program), interim.cpp());
      findings.add(
          root,
          program,
          Acceptance.targetOf(interim.records(), root),
          reported,
          allowances,
          baseline);
    }
    return findings.forEditor();
  }

  private List<Finding> forEditor() {
    List<Finding> all = atEveryPlace();
    Stream<Finding> winners = all.stream().flatMap(finding -> finding.atWinner().stream());
    return Stream.concat(all.stream(), winners).toList();
  }

  /** Just the errors among some diagnostics. */
  public static List<Finding> errors(Root root, Program program, List<Diagnostic> diagnostics) {
    Findings findings = new Findings(Set.of());
    findings.addErrors(root, program, diagnostics);
    return findings.list();
  }

  private static List<ParsedFile> ownFiles(Root root, Program program) {
    return program.files().stream()
        .filter(file -> !root.belongsToLlvm(file.path()))
        .flatMap(file -> program.partsOf(file.path()).stream())
        .map(Program.Part::parsed)
        .toList();
  }

  private static List<Allowance> allowancesIn(List<ParsedFile> own, Optional<CppFacts> cpp) {
    return Stream.concat(
            own.stream().flatMap(file -> file.directiveComments().stream()),
            cpp.stream().flatMap(facts -> facts.directiveComments().stream()))
        .flatMap(each -> Allowance.in(each).stream())
        .toList();
  }

  private void add(
      Root root,
      Program program,
      String target,
      List<Diagnostic> reported,
      List<Allowance> allowances,
      Baseline baseline) {
    addErrors(root, program, reported);
    List<Diagnostic> hazards =
        reported.stream()
            .filter(each -> each.severity() != Severity.ERROR)
            .filter(
                each ->
                    !root.belongsToLlvm(each.span().anchor().path())
                        || each.code().equals(WorkspacePages.FILE_NOT_INCLUDED.code()))
            .toList();
    Acceptance split =
        Acceptance.of(wanted(root, program, hazards, allowances), program, target, baseline);
    kept.addAll(locate(split.fresh(), program, root));
    MergedFindings.of(split.held())
        .forEach(
            merged -> held.add(Finding.locate(merged.whole(), program, root.path(), Role.FIRST)));
    keysByRoot.add(split.keys());
  }

  public void add(Root root, Analysis analysis, Baseline baseline) {
    Program program = analysis.program();
    List<ParsedFile> own = ownFiles(root, program);
    List<Allowance> allowances = allowancesIn(own, analysis.cpp());
    List<Diagnostic> diagnostics = analysis.diagnostics();
    List<Diagnostic> reported =
        Loan.explain(root, analysis)
            .map(alone -> Stream.concat(Stream.of(alone), program.diagnostics().stream()).toList())
            .orElse(diagnostics);
    String target = Acceptance.targetOf(analysis.records(), root);
    add(root, program, target, reported, allowances, baseline);
    // An error or a newer LLVM may have cost the very pattern that an allowance is for, and so may
    // an #ifdef. In the root of GlobalISel, the rules of SelectionDAG do not run.
    boolean complete =
        diagnostics.stream().noneMatch(d -> d.severity() == Severity.ERROR)
            && NewerLlvm.signsIn(analysis).isEmpty()
            && !root.options().build().isGlobalISelRoot();
    List<Location> inactive = own.stream().flatMap(f -> f.inactiveRegions().stream()).toList();
    Optional<Severity> severity =
        severity(root, Rules.UNUSED_ALLOW.code(), Rules.UNUSED_ALLOW.severity());
    for (Allowance allowance : allowances) {
      if (complete
          && Rules.runsWith(allowance.name().text(), root.options().enabledRules())
          && severity.isPresent()
          && inactive.stream().noneMatch(allowance::reaches)) {
        Finding finding = allowance.asUnused(severity.get(), root.path());
        Baseline.Key key = Acceptance.keyOf(target, finding.code(), Blame.NONE, finding.location());
        Baseline.Item item = new Baseline.Item(key, finding.location(), allowance);
        ifUnused.putIfAbsent(allowance, new Unused(finding, item, baseline));
      } else {
        used.add(allowance);
      }
    }
  }

  /** One finding for each cause. */
  public List<Finding> list() {
    return atEveryPlace().stream().filter(finding -> finding.role() == Role.FIRST).toList();
  }

  /** The findings, with one more at each further place that a cause affects. */
  public List<Finding> atEveryPlace() {
    NavigableSet<Finding> all = new TreeSet<>(kept);
    all.addAll(unused(false));
    return List.copyOf(all);
  }

  /** What {@code llvm-tblgen} would reject, as against what the settings raise to an error. */
  public List<Finding> rejections() {
    return list().stream().filter(rejections::contains).toList();
  }

  /** How many findings the baselines have left out. */
  public int heldCount() {
    return held.size() + unused(true).size();
  }

  /** The text of a baseline that accepts all but the errors of {@code llvm-tblgen}. */
  public String asBaseline() {
    Map<Baseline.Key, Integer> all = new HashMap<>();
    // Two roots of one target have the same records.
    for (List<Baseline.Key> keys : keysByRoot) {
      keys.stream()
          .collect(Collectors.toMap(key -> key, key -> 1, Integer::sum))
          .forEach((key, count) -> all.merge(key, count, Math::max));
    }
    unused().forEach(each -> all.merge(each.item.key(), 1, Integer::sum));
    return Baseline.print(all);
  }

  private Stream<Unused> unused() {
    return ifUnused.entrySet().stream()
        .filter(each -> !used.contains(each.getKey()))
        .map(Map.Entry::getValue);
  }

  private List<Finding> unused(boolean inBaseline) {
    List<Finding> found = new ArrayList<>();
    unused()
        .collect(Collectors.groupingBy(Unused::baseline))
        .forEach(
            (baseline, all) -> {
              List<Boolean> holds = baseline.holds(all.stream().map(Unused::item).toList());
              IntStream.range(0, all.size())
                  .filter(i -> holds.get(i) == inBaseline)
                  .forEach(i -> found.add(all.get(i).finding));
            });
    return found;
  }

  private void addErrors(Root root, Program program, List<Diagnostic> diagnostics) {
    List<Diagnostic> errors =
        diagnostics.stream()
            .filter(diagnostic -> diagnostic.severity() == Severity.ERROR)
            .map(error -> error.saying(adviceOn(error, root)))
            .toList();
    List<Finding> located = locate(errors, program, root);
    kept.addAll(located);
    rejections.addAll(located);
  }

  private static List<Finding> locate(List<Diagnostic> diagnostics, Program program, Root root) {
    List<Finding> found = new ArrayList<>();
    for (MergedFindings merged : MergedFindings.of(diagnostics)) {
      found.add(Finding.locate(merged.whole(), program, root.path(), Role.FIRST));
      merged
          .elsewhere()
          .forEach(other -> found.add(Finding.locate(other, program, root.path(), Role.FURTHER)));
    }
    return found;
  }

  /** The hazards that no comment allows, with the severities that the settings give them. */
  private List<Diagnostic> wanted(
      Root root, Program program, List<Diagnostic> hazards, List<Allowance> allowances) {
    Set<Object> allowed = new HashSet<>();
    for (Allowance allowance : allowances) {
      for (Diagnostic hazard : hazards) {
        if (allowance.covers(hazard, program)) {
          used.add(allowance);
          allowed.add(MergedFindings.decisionOn(hazard));
        }
      }
    }
    return hazards.stream()
        .filter(hazard -> allowed.isEmpty() || !allowed.contains(MergedFindings.decisionOn(hazard)))
        .flatMap(
            hazard ->
                severity(root, hazard.code(), hazard.severity()).map(hazard::withSeverity).stream())
        .toList();
  }

  private static String adviceOn(Diagnostic error, Root root) {
    boolean missesSomething =
        error.code().equals(Codes.UNKNOWN_NAME) || error.code().equals("missing-include");
    return root.usesBuiltinIncludes() && missesSomething
        ? " The built-in Target.td has only the basics. " + Root.HOW_TO_USE_LLVM
        : "";
  }

  /** The severity to report with; none if the rule is off. */
  private Optional<Severity> severity(Root root, String code, Severity reported) {
    boolean onByDefault = Rules.page(code).map(RulePage::onByDefault).orElse(true);
    Optional<Severity> own = Optional.of(reported);
    Map<String, Optional<Severity>> chosen = root.settings().rules();
    if (enabled.contains(code)) {
      return chosen.getOrDefault(code, own).or(() -> own);
    }
    return chosen.getOrDefault(
        code, onByDefault || enabled.contains(ALL_RULES) ? own : Optional.empty());
  }
}
