package dev.tdlens.server.workspace;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.NewerLlvm;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.parse.ParsedFile;
import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.Location;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Turns diagnostics into what the user sees, for the editor and CI alike: located, with the
 * settings and allow comments applied, sorted, and each once however many roots report it. Errors
 * are never left out.
 */
public final class Findings {
  /** The name that stands for every rule among those to enable. */
  public static final String ALL_RULES = "all";

  private final Set<String> enabled;
  private final NavigableSet<Finding> kept = new TreeSet<>(Finding.ORDER);

  private final Map<Allowance, Finding> ifUnused = new HashMap<>();
  private final Set<Allowance> used = new HashSet<>();

  /** Starts a collection in which some rules are on whatever the defaults and settings say. */
  public Findings(Set<String> enabled) {
    this.enabled = enabled;
  }

  public static List<Finding> of(Root root, Analysis analysis) {
    Findings findings = new Findings(Set.of());
    findings.add(root, analysis);
    return findings.list();
  }

  /** Just the errors among some diagnostics. */
  public static List<Finding> errors(Root root, Program program, List<Diagnostic> diagnostics) {
    Findings findings = new Findings(Set.of());
    diagnostics.stream()
        .filter(diagnostic -> diagnostic.severity() == Severity.ERROR)
        .forEach(error -> findings.add(root, program, error, List.of()));
    return findings.list();
  }

  public void add(Root root, Analysis analysis) {
    Program program = analysis.program();
    List<ParsedFile> own =
        program.files().stream()
            .filter(file -> !root.belongsToLlvm(file.path()))
            .flatMap(file -> program.partsOf(file.path()).stream())
            .map(Program.Part::parsed)
            .toList();
    Stream<DirectiveComment> comments =
        Stream.concat(
            own.stream().flatMap(file -> file.directiveComments().stream()),
            analysis.cpp().stream().flatMap(cpp -> cpp.directiveComments().stream()));
    List<Allowance> allowances = comments.flatMap(each -> Allowance.in(each).stream()).toList();
    List<Diagnostic> diagnostics = analysis.diagnostics();
    Optional<Diagnostic> notIncluded = Loan.explain(root, analysis);
    (notIncluded.isPresent() ? program.diagnostics() : diagnostics)
        .forEach(diagnostic -> add(root, program, diagnostic, allowances));
    notIncluded.ifPresent(finding -> addUnlessAllowed(root, program, finding, allowances));

    // An error or a newer LLVM may have cost the very pattern that an allowance is for, and so may
    // an #ifdef.
    boolean complete =
        diagnostics.stream().noneMatch(d -> d.severity() == Severity.ERROR)
            && NewerLlvm.signsIn(analysis).isEmpty();
    List<Location> inactive = own.stream().flatMap(f -> f.inactiveRegions().stream()).toList();
    Optional<Severity> severity =
        severity(root, Rules.UNUSED_ALLOW.code(), Rules.UNUSED_ALLOW.severity());
    for (Allowance allowance : allowances) {
      if (complete && severity.isPresent() && inactive.stream().noneMatch(allowance::reaches)) {
        ifUnused.putIfAbsent(
            allowance, allowance.asUnused(severity.get(), root.path(), inactive.isEmpty()));
      } else {
        used.add(allowance);
      }
    }
  }

  public List<Finding> list() {
    NavigableSet<Finding> all = new TreeSet<>(kept);
    ifUnused.forEach(
        (allowance, finding) -> {
          if (!used.contains(allowance)) {
            all.add(finding);
          }
        });
    return List.copyOf(all);
  }

  private void add(Root root, Program program, Diagnostic diagnostic, List<Allowance> allowances) {
    if (diagnostic.severity() == Severity.ERROR) {
      String message = diagnostic.message() + adviceOn(diagnostic, root);
      kept.add(Finding.locate(diagnostic, Severity.ERROR, message, program, root.path()));
    } else if (!root.belongsToLlvm(diagnostic.span().anchor().path())) {
      addUnlessAllowed(root, program, diagnostic, allowances);
    }
  }

  private void addUnlessAllowed(
      Root root, Program program, Diagnostic diagnostic, List<Allowance> allowances) {
    Location location = program.locate(diagnostic.span());
    List<Allowance> covering =
        allowances.stream().filter(each -> each.covers(diagnostic.code(), location)).toList();
    used.addAll(covering);
    if (covering.isEmpty()) {
      severity(root, diagnostic.code(), diagnostic.severity())
          .map(s -> Finding.locate(diagnostic, s, diagnostic.message(), program, root.path()))
          .ifPresent(kept::add);
    }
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
