package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.MatcherTrait;
import java.util.Objects;

/** When factoring takes two steps for the same, and when it knows that only one can succeed. */
final class StepRelations {
  private final TypeSystem types;
  private final boolean byResult;

  StepRelations(TypeSystem types, LlvmRelease encoding) {
    this.types = types;
    byResult = encoding.has(MatcherTrait.TYPE_TESTS_BY_RESULT);
  }

  /**
   * LLVM's {@code isEqualImpl} overlooks which result a type check tests and which slots a
   * predicate reads; so does this.
   */
  static boolean same(Step a, Step b) {
    if (a.op() != b.op() || a.child() != b.child()) {
      return false;
    }
    return switch (a.op()) {
      case RECORD -> true;
      case CHECK_INTEGER -> a.number() == b.number();
      case CHECK_TYPE -> a.type() == b.type();
      case CHECK_OPCODE -> a.subject(SdNode.class).opcode() == b.subject(SdNode.class).opcode();
      case CHECK_PREDICATE ->
          a.subject(NodePredicate.class).def().equals(b.subject(NodePredicate.class).def());
      case CHECK_SUBTARGET ->
          a.subject(Step.Requirement.class).code().equals(b.subject(Step.Requirement.class).code());
      default ->
          a.number() == b.number()
              && Objects.equals(a.type(), b.type())
              && Objects.equals(a.subject(), b.subject())
              && a.slots().equals(b.slots());
    };
  }

  boolean exclusive(Step a, Step b) {
    if (a.child() != b.child()) {
      return false;
    }
    return a.op() == b.op() ? rivals(a, b) : rulesOut(a, b) || rulesOut(b, a);
  }

  private boolean rivals(Step a, Step b) {
    return switch (a.op()) {
      case CHECK_TYPE ->
          (!byResult || a.index() == b.index()) && disjoint(a.typeByMode(), b.typeByMode());
      case CHECK_OPCODE, CHECK_INTEGER, CHECK_CONDITION, CHECK_TYPE_OPERAND -> !same(a, b);
      default -> false;
    };
  }

  private boolean rulesOut(Step first, Step second) {
    if (first.op() == Op.CHECK_OPCODE && second.op() == Op.CHECK_TYPE) {
      SdNode node = first.subject(SdNode.class);
      ValueType known = node.knownType();
      return second.index() >= node.resultCount()
          || (known != null
              && !known.is("Other")
              && disjoint(types.setNamed(known.name()), second.typeByMode()));
    }
    return first.op() == Op.CHECK_ALL_ONES && second.op() == Op.CHECK_ALL_ZEROS;
  }

  /** Whether the type stands for another that only the data layout knows. */
  static boolean isPointer(ValueType type) {
    return type.isPointer() || type.is("cPTR");
  }

  /** A mode in which only one of the two has a type counts as one in which they may agree. */
  private static boolean disjoint(TypeSet a, TypeSet b) {
    ValueType first = a.single();
    ValueType second = b.single();
    if (first != null && second != null) {
      return disjoint(first, second);
    }
    for (long modes = a.modes() | b.modes(); modes != 0; modes &= modes - 1) {
      int mode = Long.numberOfTrailingZeros(modes);
      if (!a.hasTypeIn(mode)
          || !b.hasTypeIn(mode)
          || !disjoint(a.in(mode).get(0), b.in(mode).get(0))) {
        return false;
      }
    }
    return true;
  }

  private static boolean disjoint(ValueType a, ValueType b) {
    return !a.equals(b) && !mayBe(a, b) && !mayBe(b, a);
  }

  private static boolean mayBe(ValueType pointer, ValueType type) {
    return pointer.isPointer()
        ? type.isScalarInteger()
        : pointer.is("cPTR") && (type.is("c64") || type.is("c128"));
  }
}
