package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.BuildStep;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the entries that come closest to a node that none matches. */
public final class NearMisses {
  private static final int SHOWN = 5;

  /** A wrong shape is further off than a wrong type, constant or feature. */
  private static final int SHAPE_DISTANCE = 2;

  private record Candidate(Match.NearMiss miss, int distance) {}

  private final Node node;
  private final MatcherTable table;
  private final CppChecks backend;
  private final Map<Integer, Boolean> shown = new HashMap<>();

  /**
   * Tries entries on a node. A doubtful check that is among the visits comes out as it did there.
   */
  public NearMisses(Node node, MatcherTable table, CppChecks backend, List<Match.Visit> visits) {
    this.node = node;
    this.table = table;
    this.backend = backend;
    visits.forEach(visit -> shown.put(visit.row().index(), visit.passed()));
  }

  /**
   * Of the entries for the node's opcode, those that fail the fewest checks; one for each def.
   * Those that the subtarget has come first, but leave room for one that only other features would
   * allow.
   */
  public List<Match.NearMiss> nearest() {
    List<Candidate> candidates = new ArrayList<>();
    for (PatternEntry entry : table.patterns().entries()) {
      if (!(entry.source().symbol() instanceof SdNode root) || node.is(root.opcode())) {
        for (Row end : table.endsOf(entry)) {
          measure(entry, end.path()).ifPresent(candidates::add);
        }
      }
    }
    candidates.sort(Comparator.comparingInt(Candidate::distance));
    Set<Def> seen = new HashSet<>();
    List<Match.NearMiss> all =
        candidates.stream()
            .map(Candidate::miss)
            .filter(miss -> seen.add(miss.entry().def()))
            .toList();
    return Stream.concat(
            all.stream().filter(Match.NearMiss::allowed).limit(SHOWN - 1),
            all.stream().filter(miss -> !miss.allowed()))
        .limit(SHOWN)
        .toList();
  }

  /** Whether a node passes all checks of an entry, whichever entry wins it. */
  public boolean matches(PatternEntry entry) {
    MatchState cursor = new MatchState(node, backend, Integer.MAX_VALUE, SelectionListener.NONE);
    return table.endsOf(entry).stream()
        .limit(1)
        .anyMatch(end -> end.path().stream().allMatch(row -> passes(row, cursor)));
  }

  private boolean passes(Row row, MatchState cursor) {
    Step step = testOf(row).orElse(null);
    Boolean known = shown.get(row.index());
    if (step == null) {
      return true;
    }
    return (known != null && step == row.step() && Witness.isAskedAbout(step))
        ? cursor.run(step, row.index(), (at, check, value, model) -> known)
        : cursor.run(step);
  }

  private boolean isAllowed(List<Row> path) {
    return path.stream()
        .allMatch(
            row ->
                !(row.step() instanceof CheckStep.Requirement needs)
                    || Objects.requireNonNullElseGet(
                        shown.get(row.index()), () -> backend.meets(needs)));
  }

  /** What a row does on the way to a match; nothing if it only branches or builds. */
  private static Optional<Step> testOf(Row row) {
    Step step = row.step();
    return step instanceof Step.Alternative || step instanceof BuildStep
        ? Optional.empty()
        : Optional.of(step instanceof Step.Case selected ? selected.test() : step);
  }

  /** The first check of one entry that a node fails; none if it is for another operation. */
  public Optional<Match.NearMiss> of(PatternEntry entry) {
    return table.endsOf(entry).stream()
        .findFirst()
        .flatMap(end -> measure(entry, end.path()))
        .map(Candidate::miss);
  }

  /** Runs an entry's rows past its failed tests, as far as the node's shape allows. */
  private Optional<Candidate> measure(PatternEntry entry, List<Row> path) {
    Set<String> obstacles = new LinkedHashSet<>();
    SelectionListener listener =
        new SelectionListener() {
          @Override
          public void obstructed(Obstacle obstacle) {
            obstacles.add(Wording.of(obstacle));
          }
        };
    MatchState cursor = new MatchState(node, backend, Integer.MAX_VALUE, listener);
    Row first = null;
    String found = "";
    String remark = "";
    int failures = 0;
    int distance = 0;
    for (Row row : path) {
      Step step = testOf(row).orElse(null);
      if (step == null) {
        continue;
      }
      Edge subject = cursor.subjectOf(step);
      if (passes(row, cursor)) {
        continue;
      } else if (isAnotherOperation(step, subject, cursor)) {
        return Optional.empty();
      } else if (first == null) {
        first = row;
        found = describe(step, subject == null ? cursor.current() : subject);
        remark = String.join(" ", obstacles);
      }
      failures++;
      distance +=
          step instanceof CheckStep.HasOpcode || step instanceof CheckStep.IsInteger
              ? SHAPE_DISTANCE
              : 1;
      if (!(step instanceof CheckStep)) {
        distance +=
            step instanceof Step.TakeApart || step instanceof Step.MergeChains ? 0 : path.size();
        break;
      }
    }
    return first == null
        ? Optional.empty()
        : Optional.of(
            new Candidate(
                new Match.NearMiss(entry, first, found, remark, failures, isAllowed(path)),
                distance));
  }

  /** Whether a failed check shows that an entry is for another opcode or another intrinsic. */
  private static boolean isAnotherOperation(Step step, @Nullable Edge subject, MatchState cursor) {
    Node root = cursor.root;
    if (step instanceof CheckStep.IsInteger && root.opcode().isIntrinsic()) {
      return root.operands().stream()
          .filter(each -> !each.isChain())
          .limit(1)
          .anyMatch(id -> id.equals(subject));
    }
    return step instanceof CheckStep.HasOpcode && cursor.current().node().equals(root);
  }

  private static String describe(Step step, Edge value) {
    if (step instanceof CheckStep.Requirement || step instanceof Step.TakeApart) {
      return "";
    }
    return value.node().isInline() ? value.toString() : value.node().toString();
  }
}
