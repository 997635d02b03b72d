package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.Counterexample.Fault;
import dev.tdlens.compiler.isel.meaning.node.Datum;
import dev.tdlens.compiler.isel.meaning.node.NoMeaning;
import dev.tdlens.compiler.isel.meaning.node.Scene;
import dev.tdlens.compiler.isel.meaning.node.SourceReader;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.circuit.Gate;
import dev.tdlens.compiler.logic.circuit.InputSearch;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.SmtQuery;
import dev.tdlens.compiler.logic.circuit.SmtSolver;
import dev.tdlens.compiler.logic.circuit.Valuation;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.NodeProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds one pattern's result against its source, in one {@link Scene}. */
final class Comparison {
  private static final int INPUTS = 160;
  private static final int FEWEST_INPUTS = 24;

  private static final String PARTLY = "only as far as patterns define its instructions";

  /** Inputs that show a fault, and whether they are a {@linkplain Counterexample#corner corner}. */
  private record Found(Valuation inputs, boolean corner) {}

  private final Scene scene;
  private final PatternEntry entry;
  private final Condition where;
  private final @Nullable SmtSolver solver;
  private final SourceReader source;
  private final Datum expected;
  private final ResultReader result;

  /** Whether no floating-point value of the source is a zero or a NaN; null if it has none. */
  private final @Nullable Wire ordinary;

  /** Throws {@link NoMeaning} if the source has none. */
  Comparison(
      Scene scene,
      PatternEntry entry,
      Condition where,
      LessonIndex index,
      @Nullable SmtSolver solver) {
    this.scene = scene;
    this.entry = entry;
    this.where = where;
    this.solver = solver;
    source = SourceReader.withInputs(scene, where, Map.of());
    expected = source.read(entry.source());
    result = new ResultReader(scene, entry, where, index, source);
    ordinary = source.isOrdinary();
  }

  /** Throws {@link NoMeaning} if the result has none. */
  Proof run(@Nullable Lesson own) {
    Proof lacking = lackOfInput();
    if (lacking != null) {
      return lacking;
    } else if (own != null) {
      return amongRivals(result.rivals(own, expected));
    }
    try {
      return composed();
    } catch (NoMeaning unknown) {
      Proof proof = amongRivals(result.rivalsOfSequence(expected));
      return proof.kind() == Proof.Kind.DEFINES ? Proof.notChecked(unknown) : proof;
    }
  }

  private Proof composed() {
    Datum actual = result.read(RegisterMoves.uncopied(entry.result())).like(expected);
    Proof proof = search(differs(actual), actual, found -> refuted(Fault.COMPOSED, found, actual));
    if (proof.kind() == Proof.Kind.AGREES && proof.inputs() == 0) {
      throw new NoMeaning("no pattern says what its instructions do with these operands");
    }
    return proof;
  }

  /** The names that a tree mentions. */
  static Set<String> namesIn(PatternNode node, Set<String> names) {
    if (node.name() != null) {
      names.add(node.name());
    }
    for (int i = 0; i < node.childCount(); i++) {
      namesIn(node.child(i), names);
    }
    return names;
  }

  /** Refutes a result that leaves out a name, if the source changes with that name alone. */
  private @Nullable Proof lackOfInput() {
    Map<String, Datum> kept = new HashMap<>(source.names());
    Set<String> used = namesIn(entry.result(), new HashSet<>());
    if (!kept.keySet().retainAll(used)
        || source.values().stream().anyMatch(each -> used.contains(each.node().name()))) {
      return null;
    }
    SourceReader twin = SourceReader.withInputs(scene, where, kept);
    Datum other = twin.read(entry.source());
    Wire changes = differs(other).and(twin.matches()).and(source.matches());
    Found found = find(changes, false, inputCount());
    if (found == null) {
      return null;
    }
    String changed =
        twin.names().entrySet().stream()
            .filter(name -> !kept.containsKey(name.getKey()))
            .map(
                name ->
                    SourceReader.label(name.getKey()) + " = " + name.getValue().show(found.inputs))
            .collect(Collectors.joining(", "));
    String shown = other.show(found.inputs, expected) + " for " + changed;
    return refuted(Fault.DROPS_VALUE, found, other, shown);
  }

  /** A lesson is wrong where it has no more company than those that contradict it. */
  private Proof amongRivals(List<ResultReader.Opinion> rivals) {
    if (rivals.isEmpty()) {
      return Proof.DEFINITION;
    }
    Wire lead = scene.circuit.constant(Byte.SIZE, 0);
    Datum all = rivals.get(0).value();
    for (ResultReader.Opinion rival : rivals) {
      Wire against = differs(rival.value());
      Wire with = against.or(leavesOpen(rival.value())).not();
      lead = lead.with(Gate.ADD, with.resize(Byte.SIZE)).with(Gate.SUB, against.resize(Byte.SIZE));
      all = all.zip(rival.value(), PartialBits::orElse);
    }
    boolean unanimous = rivals.stream().allMatch(rival -> differs(rival.value()).is(0));
    Wire doubted = unanimous ? scene.circuit.truth(false) : lead.isNegative();
    Wire outvoted = lead.test(Gate.LESS, lead.constant(-1)).and(source.matches());
    Proof proof =
        search(
            doubted,
            all,
            first -> {
              Found clear = first.inputs.holds(outvoted) ? first : find(outvoted);
              Found found = clear == null ? first : clear;
              result.heard.removeIf(rival -> !found.inputs.holds(differs(rival.value())));
              Fault fault = clear == null ? Fault.TIED : Fault.OUTVOTED;
              return refuted(fault, found, result.heard.get(0).value());
            });
    boolean saysMore =
        proof.kind() == Proof.Kind.AGREES
            && (proof.inputs() == 0 || proof.detail().startsWith(PARTLY));
    return saysMore ? Proof.DEFINITION : proof;
  }

  private Wire differs(Datum actual) {
    return expected.any(actual, PartialBits::conflicts);
  }

  /** Whether a value lacks a bit that the source defines. */
  private Wire leavesOpen(Datum actual) {
    return expected.any(
        actual, (a, b) -> a.equals(b) ? a.known().constant(0) : a.known().and(b.known().not()));
  }

  private Proof search(Wire fault, Datum actual, Function<Found, Proof> refutation) {
    Wire wrong = fault.and(source.matches());
    Wire open = leavesOpen(actual).and(source.matches());
    if (wrong.is(0) && open.is(0) && isWhole()) {
      return verdict(Proof.Kind.PROVED, "", 0);
    }
    Wire compared = expected.any(actual, (a, b) -> a.known().and(b.known())).and(source.matches());
    Found plain = findPlain(wrong);
    if (plain != null) {
      return refutation.apply(plain);
    }
    InputSearch search = new InputSearch(scene.circuit, List.of(wrong, open, compared), false);
    int agreed = 0;
    boolean partly = false;
    for (int i = wrong.is(0) ? FEWEST_INPUTS : inputCount(); i > 0; i--) {
      Valuation inputs = search.next();
      if (inputs.holds(wrong)) {
        return refutation.apply(new Found(search.simplify(wrong), ordinary != null));
      }
      agreed += inputs.holds(compared) ? 1 : 0;
      partly |= inputs.holds(open);
    }
    String limit = partly ? PARTLY : "";
    if (solver != null) {
      SmtQuery.Reply reply = SmtQuery.ask(solver, wrong);
      if (reply.example() != null) {
        return refutation.apply(new Found(reply.example(), ordinary != null));
      } else if (!reply.impossible()) {
        limit = (partly ? PARTLY + ", and " : "") + "the solver ran out of time or gave up";
      } else if (!partly && isWhole() && SmtQuery.ask(solver, open).impossible()) {
        return verdict(Proof.Kind.PROVED, "", agreed);
      }
    }
    return verdict(Proof.Kind.AGREES, limit, agreed);
  }

  private int inputCount() {
    return Math.max(FEWEST_INPUTS, INPUTS / expected.lanes().size());
  }

  private @Nullable Found find(Wire wrong) {
    Found plain = findPlain(wrong);
    return plain != null ? plain : find(wrong, false, inputCount());
  }

  /** A fault that shows on small powers of two is one that no loose arithmetic excuses. */
  private @Nullable Found findPlain(Wire wrong) {
    return ordinary == null || wrong.is(0) ? null : find(wrong.and(ordinary), true, FEWEST_INPUTS);
  }

  private @Nullable Found find(Wire wrong, boolean plain, int count) {
    InputSearch search = new InputSearch(scene.circuit, List.of(wrong), plain);
    for (int i = 0; i < count; i++) {
      if (search.next().holds(wrong)) {
        return new Found(search.simplify(wrong), !plain && ordinary != null);
      }
    }
    return null;
  }

  /**
   * Whether all is compared. A second result and a borrowed address are not, and the first lanes no
   * longer stand for all once a vector is split or joined.
   */
  private boolean isWhole() {
    return !scene.borrowsAddress()
        && entry.source().typeCount() < 2
        && !entry.source().has(NodeProperty.OUT_GLUE)
        && result.values.stream()
            .noneMatch(
                each ->
                    each.node().symbol() instanceof Instruction it
                        && RegisterMoves.isMove(it)
                        && each.node().children().stream()
                            .anyMatch(part -> part.is(Atom.Kind.SUB_REGISTER_INDEX))
                        && each.value().type().isVector());
  }

  private Proof verdict(Proof.Kind kind, String detail, int inputs) {
    return new Proof(kind, detail, inputs, null, lessons(), null, null);
  }

  private List<Lesson> lessons() {
    return result.heard.stream().map(ResultReader.Opinion::lesson).distinct().toList();
  }

  private Proof refuted(Fault fault, Found found, Datum actual) {
    Valuation inputs = found.inputs;
    result.heard.removeIf(
        each -> each.value().lanes().stream().allMatch(lane -> inputs.get(lane.known()) == 0));
    if (result.heard.stream().anyMatch(each -> !each.lesson().exact())
        || !scene.restOnSameUnknowns(expected, actual)) {
      throw new NoMeaning("the two sides rest on different unknown values");
    }
    return refuted(fault, found, actual, actual.show(inputs, expected));
  }

  private Proof refuted(Fault fault, Found found, Datum actual, String shown) {
    Valuation inputs = found.inputs;
    if (source.doubt() != null) {
      throw source.doubt();
    }
    Map<String, String> given = new LinkedHashMap<>();
    source
        .names()
        .forEach((name, value) -> given.put(SourceReader.label(name), value.show(inputs)));
    source.values().stream()
        .filter(each -> each.node().has(NodeProperty.MAY_LOAD))
        .forEach(each -> given.put(TreeText.of(each.node()), each.value().show(inputs)));
    List<Counterexample.NodeText> after = texts(result.values, inputs);
    if (fault == Fault.OUTVOTED || fault == Fault.TIED) {
      after.add(new Counterexample.NodeText(TreeText.of(entry.result()), actual.show(inputs)));
    }
    String wanted = expected.show(inputs, actual);
    Counterexample example =
        new Counterexample(
            fault, found.corner, given, wanted, shown, texts(source.values(), inputs), after);
    return new Proof(Proof.Kind.REFUTED, "", 0, example, lessons(), null, null);
  }

  private static List<Counterexample.NodeText> texts(
      List<SourceReader.NodeValue> values, Valuation inputs) {
    return values.stream()
        .map(
            each ->
                new Counterexample.NodeText(TreeText.of(each.node()), each.value().show(inputs)))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
