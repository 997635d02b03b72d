package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.node.MeansComments;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.TreeEquality;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A statement of what an instruction computes: a pattern whose result is that one instruction, or a
 * {@code means} comment. It speaks only of operands that fit its own.
 *
 * @param def the pattern, or the instruction that has the comment
 * @param flag the sub-register, if it speaks of just one flag of the result
 * @param operands for each operand a name, a constant, a register or a transformed name; empty for
 *     one that does not matter
 * @param exact whether the source has no {@linkplain Exactness obstacle}
 */
public record Lesson(
    Def def,
    @Nullable PatternEntry entry,
    Instruction instruction,
    @Nullable Def flag,
    PatternNode source,
    List<Optional<PatternNode>> operands,
    boolean exact) {

  /** The general and the simple come first. */
  static final Comparator<Lesson> SIMPLEST_FIRST =
      Comparator.comparing((Lesson lesson) -> !lesson.exact)
          .thenComparingInt(lesson -> size(lesson.source));

  /** Null if the entry's result is more than one instruction, copies apart. */
  static @Nullable Lesson of(PatternEntry entry, boolean exact) {
    PatternNode result = instructionOf(entry);
    if (!(result.symbol() instanceof Instruction instruction)
        || RegisterMoves.isMove(instruction)
        || entry.resultIndex(0) != 0) {
      return null;
    }
    List<Optional<PatternNode>> operands = new ArrayList<>(result.childCount());
    for (int i = 0; i < result.childCount(); i++) {
      PatternNode operand = RegisterMoves.uncopied(result.child(i));
      boolean transformed = operand.symbol() instanceof Transform && operand.childCount() == 1;
      if (operand.is("IMPLICIT_DEF")) {
        operands.add(Optional.empty());
      } else if (operand.symbol() instanceof Instruction
          || (transformed ? operand.child(0) : operand).childCount() > 0) {
        return null;
      } else {
        operands.add(Optional.of(operand));
      }
    }
    Def flag = RegisterMoves.flagTakenBy(RegisterMoves.uncopied(entry.result()));
    return new Lesson(entry.def(), entry, instruction, flag, entry.source(), operands, exact);
  }

  /** The root of an entry's result, under any copies and the taking of a flag. */
  static PatternNode instructionOf(PatternEntry entry) {
    PatternNode root = RegisterMoves.uncopied(entry.result());
    return RegisterMoves.flagTakenBy(root) == null ? root : root.child(0);
  }

  /** What a longer pattern says of its whole result. It goes by the outermost instruction. */
  static Lesson of(PatternEntry entry, Sequence sequence, boolean exact) {
    List<Optional<PatternNode>> operands = sequence.operands().stream().map(Optional::of).toList();
    return new Lesson(
        entry.def(), entry, sequence.instructions().get(0), null, entry.source(), operands, exact);
  }

  static Lesson of(Instruction instruction, MeansComments.Means means) {
    List<Optional<PatternNode>> operands =
        instruction.operands().stream()
            .skip(instruction.resultCount())
            .map(input -> Optional.ofNullable(means.leaves().get(input.name())))
            .toList();
    return new Lesson(instruction.def(), null, instruction, null, means.tree(), operands, true);
  }

  private static int size(PatternNode node) {
    int size = node.symbol() instanceof Symbol.Literal ? 2 : 1;
    for (int i = 0; i < node.childCount(); i++) {
      size += size(node.child(i));
    }
    return size;
  }

  /** The subtargets that it speaks of. */
  Condition where(Answers answers) {
    return entry == null
        ? Condition.TRUE
        : answers.ask(BackendQuestions.CPP).conditions().of(entry.availability());
  }

  /** Whether it belongs to another hardware mode than an entry. */
  public boolean isOfOtherMode(PatternEntry other) {
    ModeCondition own = entry == null ? null : entry.mode();
    return own != null && other.mode() != null && own.id() != other.mode().id();
  }

  /** False if it is plain, with no circuit, that the lesson is on other operands than some. */
  boolean mayFit(List<PatternNode> given) {
    if (operands.size() != given.size()) {
      return false;
    }
    for (int i = 0; i < operands.size(); i++) {
      PatternNode own = operands.get(i).orElse(null);
      if (own != null
          && own.symbol() instanceof Symbol.Literal a
          && given.get(i).symbol() instanceof Symbol.Literal b
          && a.value() != b.value()) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether both say the same, and so count as one witness: they are duplicates, or come from one
   * line of a multiclass or loop and differ only in their types.
   */
  boolean repeats(Lesson other) {
    return entry != null
        && other.entry != null
        && (def == other.def
            || duplicates(other)
            || (def.span().equals(other.def.span()) && isWordedLike(other)));
  }

  /** Whether both are the same pattern, perhaps under other predicates. */
  boolean duplicates(Lesson other) {
    return TreeEquality.sameSource(source, other.source, List.of()) && isWordedLike(other);
  }

  private boolean isWordedLike(Lesson other) {
    return entry != null
        && other.entry != null
        && isAlike(source, other.source)
        && isAlike(entry.result(), other.entry.result());
  }

  private static boolean isAlike(PatternNode a, PatternNode b) {
    if (a.childCount() != b.childCount() || !Objects.equals(a.name(), b.name())) {
      return false;
    }
    boolean alike =
        (a.childCount() == 0 && a.name() != null)
            || (a.symbol().equals(b.symbol()) && a.fragment() == b.fragment());
    for (int i = 0; alike && i < a.childCount(); i++) {
      alike = isAlike(a.child(i), b.child(i));
    }
    return alike;
  }

  /** What it says, as a clause. */
  public String statement() {
    return use() + " computes " + TreeText.of(source);
  }

  /** The instruction with its operands, as a result would have it. */
  public String use() {
    return entry != null
        ? TreeText.of(entry.result())
        : instruction.operands().stream()
            .skip(instruction.resultCount())
            .map(input -> " $" + input.name())
            .collect(Collectors.joining(",", "(" + instruction.name(), ")"));
  }
}
