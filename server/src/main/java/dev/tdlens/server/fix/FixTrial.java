package dev.tdlens.server.fix;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.server.fix.Grounds.Ground;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Finding.Fix;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tries the fixes that one analysis proposes, and remembers how each went. A safe fix must leave
 * the live entries and all flags as they are. Any other must remove its finding, add no error and
 * lose no live pattern, and its title comes to say what else it changes. Any thread may use it.
 */
public final class FixTrial {
  /**
   * What has become of a finding's fixes.
   *
   * @param refused says of each harmful fix why, in a sentence that starts with "it". The fixes of
   *     an error are guesses, and one that proves wrong is not mentioned
   */
  public record Offer(List<Fix> fixes, Map<Fix, String> refused) {}

  private record Outcome(@Nullable String harm, Set<String> sideEffects, boolean lastResort) {
    /** Such a fix may still be a step in the right direction, so the user is not warned of it. */
    static final Outcome IN_VAIN = refused("it would not remove the finding.");

    static Outcome refused(String harm) {
      return new Outcome(harm, Set.of(), false);
    }
  }

  private final Grounds grounds;
  private final Map<Fix, Outcome> outcomes = new HashMap<>();

  /**
   * Prepares the trials for one root.
   *
   * @param enabled the rules that are on whatever the settings say
   * @param known roots that may hold the same files, besides those that the workspace finds
   */
  public FixTrial(
      Root root,
      Analysis analysis,
      Set<String> enabled,
      Workspace workspace,
      Collection<Root> known) {
    grounds = new Grounds(root, analysis, enabled, workspace, known);
  }

  /** Tries each of a finding's fixes that has not been tried yet. */
  public synchronized Offer offer(Finding finding, Monitor monitor) {
    List<Fix> clean = new ArrayList<>();
    List<Fix> lastResorts = new ArrayList<>();
    Map<Fix, String> refused = new LinkedHashMap<>();
    for (Fix fix : finding.fixes()) {
      Outcome outcome = outcomes.computeIfAbsent(fix, untried -> run(List.of(fix), monitor));
      if (outcome == Outcome.IN_VAIN) {
        continue;
      }
      if (outcome.harm != null) {
        refused.put(fix, outcome.harm);
      } else {
        String also = String.join("; ", outcome.sideEffects);
        String title = fix.title() + (also.isEmpty() ? "" : " (this will also " + also + ")");
        (outcome.lastResort ? lastResorts : clean).add(new Fix(title, fix.safe(), fix.edits()));
      }
    }
    return new Offer(
        clean.isEmpty() ? lastResorts : clean,
        finding.severity() == Severity.ERROR ? Map.of() : refused);
  }

  /**
   * Those of some safe fixes that are harmless when all are applied at once. That takes one trial
   * however many there are, and a few more to find each harmful one. A fix that touches the text of
   * an earlier one is left out.
   */
  public synchronized List<Fix> safeTogether(List<Fix> fixes, Monitor monitor) {
    List<Fix> apart = new ArrayList<>();
    ClaimedText claimed = new ClaimedText();
    for (Fix fix : fixes) {
      Optional<String> objection = objection(fix, monitor);
      objection.ifPresent(harm -> outcomes.put(fix, Outcome.refused(harm)));
      if (objection.isEmpty() && claimed.claim(fix)) {
        apart.add(fix);
      }
    }
    List<Fix> kept = new ArrayList<>();
    keepHarmless(apart, kept, monitor);
    return kept;
  }

  /** Whether the outcomes still hold, which an edit of another root may end. */
  public synchronized boolean isCurrent() {
    return grounds.areCurrent();
  }

  public synchronized boolean hasTried(Fix fix) {
    return outcomes.containsKey(fix);
  }

  /** How many records the trials so far have gone through. */
  public synchronized long work() {
    return grounds.work();
  }

  private void keepHarmless(List<Fix> fixes, List<Fix> kept, Monitor monitor) {
    if (fixes.isEmpty()) {
      return;
    }
    List<Fix> all = new ArrayList<>(kept);
    all.addAll(fixes);
    Outcome outcome = run(all, monitor);
    if (outcome.harm == null || fixes.size() == 1) {
      fixes.forEach(fix -> outcomes.put(fix, outcome));
      kept.addAll(outcome.harm == null ? fixes : List.of());
    } else {
      keepHarmless(fixes.subList(0, fixes.size() / 2), kept, monitor);
      keepHarmless(fixes.subList(fixes.size() / 2, fixes.size()), kept, monitor);
    }
  }

  private Outcome run(List<Fix> fixes, Monitor monitor) {
    for (Fix fix : fixes) {
      Optional<String> objection = objection(fix, monitor);
      if (objection.isPresent()) {
        return Outcome.refused(objection.get());
      }
    }
    Patch patch = new Patch(fixes);
    Grounds.Choices choices = grounds.of(patch.texts().keySet(), monitor);
    Set<String> told = new HashSet<>();
    Set<String> effects = new LinkedHashSet<>();
    boolean lastResort = false;
    for (Ground ground : choices.grounds()) {
      if (fixes.stream().allMatch(fix -> passesBy(fix, ground))) {
        continue;
      }
      String where = ground == grounds.home ? "" : " in " + ground.name;
      Aftermath aftermath =
          new Aftermath(ground, grounds.after(ground, patch, monitor), fixes, patch);
      if (aftermath.leavesAFinding()) {
        return Outcome.IN_VAIN;
      }
      Optional<String> harm = aftermath.harm();
      if (harm.isPresent()) {
        return Outcome.refused("it would " + harm.get() + where + ".");
      }
      lastResort |= aftermath.showsAnError();
      aftermath.sideEffects().stream()
          .filter(told::add)
          .forEach(effect -> effects.add(effect + where));
    }
    if (!choices.complete()) {
      effects.add("apply under choices of macros that were not tried");
    }
    return new Outcome(null, effects, lastResort);
  }

  /**
   * What speaks against a fix before it is applied. A rule may know more than a trial shows, such
   * as what GlobalISel needs, so text is deleted only if the rule asks for that wherever it is
   * read.
   */
  private Optional<String> objection(Fix fix, Monitor monitor) {
    Root root = grounds.home.root;
    List<Path> files = fix.edits().stream().map(edit -> Patch.pathOf(edit.location())).toList();
    if (files.stream().anyMatch(root::belongsToLlvm) && !root.belongsToLlvm(root.path())) {
      return Optional.of("it would edit LLVM's own includes.");
    } else if (!proposes(grounds.home, fix)) {
      return Optional.of("it would mend only some of the records on this line.");
    } else if (!fix.safe() && !onlyDeletes(fix)) {
      return Optional.empty();
    }
    Grounds.Choices choices = grounds.of(files, monitor);
    if (!choices.complete()) {
      return Optional.of(
          "it cannot be tried under all choices of macros, as there are more than %d."
              .formatted(Grounds.MOST_CHOICES));
    }
    return choices.grounds().stream()
        .filter(ground -> Patch.isRead(fix, ground.analysis.program()) && !proposes(ground, fix))
        .findFirst()
        .map(ground -> "it would change text that " + ground.name + " may need.");
  }

  /** Whether a fix edits only TableGen text that a ground does not read. */
  private boolean passesBy(Fix fix, Ground ground) {
    return Patch.isRead(fix, grounds.home.analysis.program())
        && !Patch.isRead(fix, ground.analysis.program());
  }

  private static boolean proposes(Ground ground, Fix fix) {
    return ground.proposals.contains(fix.edits());
  }

  static boolean onlyDeletes(Fix fix) {
    return fix.edits().stream().allMatch(edit -> edit.text().isEmpty());
  }
}
