package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.node.Datum;
import dev.tdlens.compiler.isel.meaning.node.ImmediateCode;
import dev.tdlens.compiler.isel.meaning.node.NoMeaning;
import dev.tdlens.compiler.isel.meaning.node.Scene;
import dev.tdlens.compiler.isel.meaning.node.SourceReader;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Symbols;
import dev.tdlens.compiler.logic.BitFunction;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a pattern's result into a circuit, by what the other patterns say of its instructions. */
final class ResultReader {
  /**
   * What one lesson says of one use of an instruction. It is unknown where the lesson is silent.
   */
  record Opinion(Lesson lesson, Datum value) {}

  /** An instruction with more lessons than this is held to the simplest. */
  private static final int MOST_OPINIONS = 8;

  /** Those are looked for among this many, so that the work on a pattern has an end. */
  private static final int MOST_LESSONS = 1024;

  private final Scene scene;
  private final PatternEntry entry;
  private final LessonIndex index;
  private final SourceReader source;
  private final Map<String, Datum> names;
  private final Condition ownSubtargets;
  final List<Opinion> heard = new ArrayList<>();
  final List<SourceReader.NodeValue> values = new ArrayList<>();

  /** The subtargets that have the pattern and all the lessons that its result was read by. */
  private Condition where;

  private boolean isLesson;

  ResultReader(
      Scene scene, PatternEntry entry, Condition where, LessonIndex index, SourceReader source) {
    this.scene = scene;
    this.entry = entry;
    this.index = index;
    this.source = source;
    names = source.names();
    this.ownSubtargets = where;
    this.where = where;
  }

  Datum read(PatternNode node) {
    if (node.childCount() == 0 && !(node.symbol() instanceof Instruction)) {
      return leaf(node);
    }
    Datum value;
    if (node.symbol() instanceof Transform transform && node.childCount() == 1) {
      Datum from = read(node.child(0));
      BitFunction function = ImmediateCode.of(transform, from.type(), ownSubtargets, scene.answers);
      value =
          constant(node, from.first().bits().through(function))
              .map(lane -> lane.needing(from.first()));
    } else if (RegisterMoves.flagTakenBy(node) != null) {
      value = consensus(node, node.child(0));
    } else if (node.symbol() instanceof Instruction instruction) {
      value =
          RegisterMoves.isMove(instruction)
              ? RegisterMoves.value(node, this::read, scene)
              : consensus(node, node);
    } else {
      throw NoMeaning.of(Symbols.text(node.symbol()));
    }
    values.add(new SourceReader.NodeValue(node, value));
    return value;
  }

  private static Datum constant(PatternNode node, Wire value) {
    ValueType type = SourceReader.typeOf(node);
    if (type.isVector() || type.isFloatingPoint()) {
      throw new NoMeaning("an immediate stands for a value of " + type);
    }
    return Datum.of(type, value.resize(Datum.laneWidth(type)));
  }

  private Datum leaf(PatternNode node) {
    if (node.name() != null && names.containsKey(node.name())) {
      return Objects.requireNonNull(names.get(node.name()));
    } else if (node.symbol() instanceof Symbol.Literal literal) {
      return constant(node, scene.circuit.constant(Long.SIZE, literal.value()));
    }
    String name = Symbols.text(node.symbol());
    Def def = node.def();
    if (def != null && node.is(Atom.Kind.REGISTER) && def.find("isConstant") == BitValue.ONE) {
      return constant(node, scene.circuit.constant(Long.SIZE, scene.convention(name, 0, 1, -1)));
    }
    return scene.unknown(name, SourceReader.typeOf(node), List.of(), true);
  }

  /**
   * The bits that some lesson knows and none disputes, of an instruction or of one of its flags.
   */
  private Datum consensus(PatternNode yielded, PatternNode node) {
    Def flag = RegisterMoves.flagTakenBy(yielded);
    List<Opinion> opinions = new ArrayList<>();
    List<Datum> operands = null;
    for (Lesson lesson : lessonsOn(node, flag)) {
      if (opinions.size() == MOST_OPINIONS) {
        break;
      }
      operands = operands == null ? operandsOf(node) : operands;
      Condition shared = where.and(lesson.where(scene.answers));
      if (!shared.isFalse() && !lesson.isOfOtherMode(entry)) {
        // An inner node's type is only inferred, so a lesson on a narrower one says less.
        UnaryOperator<Datum> form =
            value -> opinions.isEmpty() ? typed(value, yielded) : value.like(opinions.get(0).value);
        where = ask(lesson, operands, shared, form, opinions) ? shared : where;
      }
    }
    if (opinions.isEmpty()) {
      throw NoMeaning.of(Symbols.text(node.symbol()));
    }
    heard.addAll(opinions);
    Datum all = opinions.get(0).value;
    for (Opinion opinion : opinions.subList(1, opinions.size())) {
      all = all.zip(opinion.value, PartialBits::orElse);
    }
    for (Opinion opinion : opinions.subList(1, opinions.size())) {
      all =
          all.zip(
              opinion.value,
              (a, b) -> new PartialBits(a.bits(), a.known().and(a.conflicts(b).not())));
    }
    return all;
  }

  private Iterable<Lesson> lessonsOn(PatternNode use, @Nullable Def flag) {
    List<Lesson> all = index.on((Instruction) use.symbol(), scene.answers);
    List<PatternNode> given = use.children();
    return () ->
        all.stream()
            .limit(MOST_LESSONS)
            .filter(lesson -> lesson.flag() == flag && lesson.mayFit(given))
            .iterator();
  }

  private static Datum typed(Datum value, PatternNode node) {
    return value.kind() == Datum.Kind.VALUE && node.typeCount() > 0
        ? value.as(SourceReader.typeOf(node))
        : value;
  }

  /**
   * What each of the other lessons on the result's one instruction says, in the form of the source.
   */
  List<Opinion> rivals(Lesson own, Datum expected) {
    PatternNode node = Lesson.instructionOf(entry);
    List<Datum> operands = operandsOf(node);
    isLesson = true;
    List<PatternNode> given = node.children();
    return rivals(
        own,
        index.runsOn((Instruction) node.symbol(), scene.answers),
        lesson -> lesson.flag() == own.flag() && lesson.mayFit(given),
        operands,
        expected);
  }

  /** The same for the patterns whose whole result has the shape of this one. */
  List<Opinion> rivalsOfSequence(Datum expected) {
    Sequence sequence = Sequence.of(entry.result());
    if (sequence == null) {
      return List.of();
    }
    List<Lesson> lessons =
        index.on(sequence, scene.answers).stream()
            .limit(MOST_LESSONS)
            .filter(lesson -> lesson.def() != entry.def() && lesson.mayFit(sequence.operands()))
            .toList();
    if (lessons.isEmpty()) {
      return List.of();
    }
    heard.clear();
    values.clear();
    List<Datum> operands = sequence.operands().stream().map(this::read).toList();
    return rivals(
        Lesson.of(entry, sequence, true),
        LessonIndex.inRuns(lessons),
        lesson -> true,
        operands,
        expected);
  }

  private List<Opinion> rivals(
      Lesson own,
      List<List<Lesson>> runs,
      Predicate<Lesson> fits,
      List<Datum> operands,
      Datum expected) {
    List<Opinion> opinions = new ArrayList<>();
    boolean real = hasFloats(entry.source());
    ValueType word = SourceReader.extendedFrom(entry.source(), scene.answers);
    int left = MOST_LESSONS;
    for (List<Lesson> run : runs) {
      Lesson first = run.get(0);
      left--;
      // Patterns on floating point borrow instructions on integers, so they cannot overrule those.
      if (fits.test(first) && !first.duplicates(own) && (real || !hasFloats(first.source()))) {
        int before = opinions.size();
        for (int i = 0; i < run.size() && opinions.size() == before && left >= i; i++) {
          if (!run.get(i).repeats(own)) {
            hear(run.get(i), word, operands, expected, opinions);
          }
        }
        left -= opinions.size() == before ? run.size() - 1 : 0;
      }
      if (opinions.size() == MOST_OPINIONS || left <= 0) {
        break;
      }
    }
    heard.addAll(opinions);
    return opinions;
  }

  /** Adds a rival's opinion, if it has one of its own on some of the pattern's subtargets. */
  private void hear(
      Lesson lesson,
      @Nullable ValueType word,
      List<Datum> operands,
      Datum expected,
      List<Opinion> opinions) {
    Condition shared = lesson.where(scene.answers);
    if (!lesson.isOfOtherMode(entry)) {
      shared = shared.and(where);
    } else if (word == null
        || lesson.source().typeCount() == 0
        || lesson.source().type(0) != word) {
      // Only an operation on a word that extends its result is the same in a mode of that word.
      return;
    }
    if (!shared.isFalse()
        && opinions.stream().noneMatch(each -> each.lesson.repeats(lesson))
        && ask(lesson, operands, shared, value -> value.like(expected), opinions)
        && !scene.restOnSameUnknowns(expected, opinions.get(opinions.size() - 1).value)) {
      opinions.remove(opinions.size() - 1);
    }
  }

  private List<Datum> operandsOf(PatternNode node) {
    return node.children().stream().map(RegisterMoves::uncopied).map(this::read).toList();
  }

  private static boolean hasFloats(PatternNode node) {
    ValueType type = node.typeCount() == 0 ? null : node.typeSet(0).single();
    return (type != null && type.isFloatingPoint())
        || node.children().stream().anyMatch(ResultReader::hasFloats);
  }

  /** Adds the lesson's opinion, and tells whether it has one. */
  private boolean ask(
      Lesson lesson,
      List<Datum> operands,
      Condition shared,
      UnaryOperator<Datum> form,
      List<Opinion> opinions) {
    try {
      Datum value = form.apply(apply(lesson, operands, shared));
      return !value.lanes().stream().allMatch(lane -> lane.known().is(0))
          && opinions.add(new Opinion(lesson, value));
    } catch (NoMeaning silent) {
      return false;
    }
  }

  /** What a lesson says that its instruction makes of some operands. */
  private Datum apply(Lesson lesson, List<Datum> operands, Condition shared) {
    Map<String, Datum> bound = new HashMap<>();
    Wire fits = scene.circuit.truth(true);
    for (int i = 0; i < operands.size(); i++) {
      PatternNode expected = lesson.operands().get(i).orElse(null);
      if (expected != null) {
        fits = fits.and(bind(expected, operands.get(i), bound, shared));
      }
      if (fits.is(0)) {
        throw new NoMeaning("the lesson is on other operands");
      }
    }
    SourceReader reader = SourceReader.withOperands(scene, shared, bound);
    if (isLesson) {
      reader.borrowAddress(lesson.source(), source, entry.source());
    }
    Datum value = reader.read(lesson.source());
    if (reader.values().stream().map(each -> each.node().name()).anyMatch(bound::containsKey)) {
      throw new NoMeaning("an operand is a whole subtree");
    }
    Wire applies = fits.and(reader.matches());
    return value.map(lane -> lane.onlyIf(applies));
  }

  /** Gives a lesson's name its value, and returns whether the operand fits the lesson's. */
  private Wire bind(
      PatternNode expected, Datum operand, Map<String, Datum> bound, Condition shared) {
    if (expected.symbol() instanceof Transform transform) {
      // A transform is undone by the value that went into it, or by itself, as a negation is.
      ValueType type = SourceReader.typeOf(expected.child(0));
      BitFunction function = ImmediateCode.of(transform, type, shared, scene.answers);
      Wire image = operand.first().bits();
      Wire guess =
          Objects.requireNonNullElseGet(image.before(function), () -> image.through(function));
      Datum original = constant(expected.child(0), guess);
      Datum again = constant(expected, original.first().bits().through(function));
      return isSame(again, operand).and(bind(expected.child(0), original, bound, shared));
    }
    Datum earlier =
        expected.name() == null ? leaf(expected) : bound.putIfAbsent(expected.name(), operand);
    return earlier == null ? scene.circuit.truth(true) : isSame(earlier, operand);
  }

  private static Wire isSame(Datum a, Datum b) {
    return a.any(b.like(a), (x, y) -> x.bits().xor(y.bits()).or(x.known().and(y.known()).not()))
        .not();
  }
}
