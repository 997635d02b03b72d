package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.node.Datum;
import dev.tdlens.compiler.isel.meaning.node.NoMeaning;
import dev.tdlens.compiler.isel.meaning.node.Scene;
import dev.tdlens.compiler.isel.meaning.node.SourceReader;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Symbols;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The meanings of LLVM's own instructions that copy registers, take them apart and join them. */
final class RegisterMoves {
  private static final Set<String> MOVES =
      Set.of(
          "COPY",
          "COPY_TO_REGCLASS",
          "IMPLICIT_DEF",
          "EXTRACT_SUBREG",
          "INSERT_SUBREG",
          "SUBREG_TO_REG",
          "REG_SEQUENCE");

  /**
   * Indices that share an offset within one register. Their offsets were left out or are made up.
   */
  private static final Question<Set<Def>> MISPLACED =
      Question.of("misplaced indices", RegisterMoves::misplaced);

  private RegisterMoves() {}

  static boolean isMove(Instruction instruction) {
    return MOVES.contains(instruction.name());
  }

  /** What some copies, if a node is one, are copies of. */
  static PatternNode uncopied(PatternNode node) {
    boolean copies = node.is("COPY_TO_REGCLASS") || node.is("COPY");
    return copies && node.childCount() > 0 ? uncopied(node.child(0)) : node;
  }

  /**
   * The index, if a node takes one flag out of an instruction's result. Where a flag lies among the
   * register's bits is of no interest, so each counts as a result of its own.
   */
  static @Nullable Def flagTakenBy(PatternNode node) {
    boolean takes =
        node.is("EXTRACT_SUBREG")
            && node.childCount() == 2
            && node.typeCount() > 0
            && node.typeSet(0).single() != null
            && node.type(0).is("i1")
            && node.child(0).symbol() instanceof Instruction instruction
            && !isMove(instruction);
    return takes ? node.child(1).def() : null;
  }

  static Datum value(PatternNode node, Function<PatternNode, Datum> read, Scene scene) {
    ValueType type = SourceReader.typeOf(node);
    String name = Symbols.text(node.symbol());
    int count = node.childCount();
    if (name.equals("IMPLICIT_DEF")) {
      return Datum.unknown(scene.circuit, type);
    } else if (name.startsWith("COPY") && count > 0) {
      return read.apply(node.child(0)).as(type);
    } else if (count < 2) {
      throw NoMeaning.of(name);
    } else if (name.equals("EXTRACT_SUBREG")) {
      Datum from = read.apply(node.child(0));
      int offset = offset(node.child(1), type, from.type(), scene);
      PartialBits whole = from.word();
      return Datum.ofWord(
          type,
          offset < Long.SIZE
              ? whole.field(offset, Long.SIZE - offset).resize(Long.SIZE)
              : PartialBits.unknown(scene.circuit, Long.SIZE));
    }
    // SUBREG_TO_REG only claims to know the other bits; the instruction before it decides them.
    PartialBits word =
        name.equals("INSERT_SUBREG")
            ? read.apply(node.child(0)).word()
            : PartialBits.unknown(scene.circuit, Long.SIZE);
    for (int i = count - 2; i >= (name.equals("REG_SEQUENCE") ? 1 : count - 2); i -= 2) {
      Datum part = read.apply(node.child(i));
      int offset = offset(node.child(i + 1), part.type(), type, scene);
      if (offset < Long.SIZE) {
        word =
            word.withField(
                offset, part.word().resize(Math.min(Long.SIZE - offset, part.type().bits())));
      }
    }
    return Datum.ofWord(type, word);
  }

  private static int offset(PatternNode index, ValueType part, ValueType whole, Scene scene) {
    Def def = index.def();
    if (def == null
        || !index.is(Atom.Kind.SUB_REGISTER_INDEX)
        || part.bits() == 0
        || def.integer("Size") != part.bits()
        || def.integer("Offset") < 0
        || scene.answers.ask(MISPLACED).contains(def)) {
      throw new NoMeaning("which bits " + index + " stands for is not known");
    }
    long offset = def.integer("Offset");
    long above = whole.bits() - offset - part.bits();
    // Nothing makes a target count from the low end, but the lanes of a vector always are.
    boolean mirrored =
        !whole.isVector() && above >= 0 && scene.convention("high offsets", 0, 1) == 1;
    return (int) Math.min(Long.SIZE, mirrored ? above : offset);
  }

  private static Set<Def> misplaced(Answers answers) {
    Set<Def> found = new HashSet<>();
    for (String kind : List.of("Register", "RegisterTuples")) {
      for (Def register : answers.ask(BackendQuestions.DEFS_OF_CLASS.about(kind))) {
        Map<Long, Def> byOffset = new HashMap<>();
        for (Def index : register.defs("SubRegIndices")) {
          Def other = byOffset.put(index.integer("Offset"), index);
          if (other != null) {
            Collections.addAll(found, index, other);
          }
        }
      }
    }
    return found;
  }
}
