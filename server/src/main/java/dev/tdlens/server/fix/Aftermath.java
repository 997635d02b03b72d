package dev.tdlens.server.fix;

import dev.tdlens.compiler.AnalysisDiff;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.fix.Grounds.Ground;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What some fixes have done to one root, and whether that is what they are for. */
final class Aftermath {
  /** A statement stops at its first error of these kinds, so mending one can show the next. */
  private static final Set<String> ONE_AT_A_TIME = Set.of("unknown-name", "ambiguous-type");

  /** A finding stays the same one while its rule and line do, though its words may change. */
  private record Spot(String code, Severity severity, Path file, int line) {
    Spot(Finding finding, Location place) {
      this(finding.code(), finding.severity(), Patch.pathOf(place), place.line());
    }
  }

  private final Ground before;
  private final Ground after;
  private final List<Finding.Fix> fixes;
  private final Patch patch;

  /** The findings that propose the fixes. */
  private final List<Finding> targets;

  private final List<Finding> added = new ArrayList<>();
  private final AnalysisDiff diff;
  private final PatternChanges patterns;

  Aftermath(Ground before, Ground after, List<Finding.Fix> fixes, Patch patch) {
    this.before = before;
    this.after = after;
    this.fixes = fixes;
    this.patch = patch;
    Set<List<Finding.Edit>> edits =
        fixes.stream().map(Finding.Fix::edits).collect(Collectors.toSet());
    Map<Boolean, List<Finding>> byProposal =
        before.findings.stream()
            .collect(
                Collectors.partitioningBy(
                    each -> each.fixes().stream().anyMatch(fix -> edits.contains(fix.edits()))));
    targets = byProposal.getOrDefault(true, List.of());
    Map<Spot, Integer> old = new HashMap<>();
    byProposal
        .getOrDefault(false, List.of())
        .forEach(each -> old.merge(new Spot(each, patch.carry(each.location())), 1, Integer::sum));
    for (Finding each : after.findings) {
      if (old.merge(new Spot(each, each.location()), -1, Integer::sum) < 0) {
        added.add(each);
      }
    }
    diff = AnalysisDiff.between(before.analysis, after.analysis);
    patterns = new PatternChanges(before.analysis, diff, after.analysis, targets);
  }

  boolean leavesAFinding() {
    return targets.stream().anyMatch(this::remains);
  }

  /** Why the fixes must not be offered, as a clause that follows "it would". */
  Optional<String> harm() {
    for (Finding finding : added) {
      if (finding.severity() == Severity.ERROR && !wasHidden(finding)) {
        return Optional.of("cause an error at " + placeOf(finding));
      } else if (finding.severity() != Severity.ERROR && isOfATargetsRule(finding)) {
        return Optional.of("only move the finding to " + placeOf(finding));
      }
    }
    boolean safe = fixes.stream().anyMatch(Finding.Fix::safe);
    boolean tidies = fixes.stream().anyMatch(FixTrial::onlyDeletes) && !mendsAnError();
    return patterns
        .deletion()
        .or(() -> safe || tidies ? patterns.flags() : Optional.empty())
        .or(() -> safe ? anyChange() : Optional.empty());
  }

  /** Whether a fix brings an error to light, which makes it a last resort. */
  boolean showsAnError() {
    return added.stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
  }

  /** What the fixes do besides removing their findings, as clauses that follow "it will also". */
  List<String> sideEffects() {
    // While there is an error, the patterns and flags are not those that the author has written.
    List<String> effects = mendsAnError() ? new ArrayList<>() : patterns.sideEffects();
    List<Finding> serious = added.stream().filter(f -> f.severity() != Severity.INFO).toList();
    if (!serious.isEmpty()) {
      effects.add(
          "show %s at %s%s"
              .formatted(
                  serious.get(0).code(),
                  placeOf(serious.get(0)),
                  PatternChanges.andMore(serious.size() - 1)));
    }
    return effects;
  }

  private Optional<String> anyChange() {
    return sideEffects().stream()
        .findFirst()
        .or(() -> Optional.of("change what is selected").filter(change -> !diff.selectsAlike()));
  }

  private boolean mendsAnError() {
    return targets.stream().anyMatch(target -> target.severity() == Severity.ERROR);
  }

  private boolean remains(Finding target) {
    Location now = patch.carry(target.location());
    boolean deleted = now.start() == now.end() && !target.location().text().isEmpty();
    return !deleted && countAt(now, target, after) >= countAt(target.location(), target, before);
  }

  private static long countAt(Location place, Finding like, Ground ground) {
    return ground.findings.stream()
        .filter(each -> each.code().equals(like.code()) && Patch.meet(each.location(), place))
        .count();
  }

  private boolean wasHidden(Finding error) {
    return ONE_AT_A_TIME.contains(error.code()) && isOfATargetsRule(error);
  }

  private boolean isOfATargetsRule(Finding finding) {
    return targets.stream().anyMatch(target -> target.code().equals(finding.code()));
  }

  /** Names the line as it is before the fixes, since that is the text which the user has. */
  private String placeOf(Finding finding) {
    Location place = finding.location();
    return Patch.pathOf(place).getFileName() + ":" + patch.lineBefore(place);
  }
}
