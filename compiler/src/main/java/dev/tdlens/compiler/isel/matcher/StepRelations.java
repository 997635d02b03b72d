package dev.tdlens.compiler.isel.matcher;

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
    if (a == b) {
      return true;
    } else if (a.getClass() != b.getClass() || a.child() != b.child()) {
      return false;
    } else if (a instanceof CheckStep.IsInteger x && b instanceof CheckStep.IsInteger y) {
      return x.value() == y.value();
    } else if (a instanceof CheckStep.HasType x && b instanceof CheckStep.HasType y) {
      return x.type() == y.type();
    } else if (a instanceof CheckStep.HasOpcode x && b instanceof CheckStep.HasOpcode y) {
      return x.operator().opcode() == y.operator().opcode();
    } else if (a instanceof CheckStep.Satisfies x && b instanceof CheckStep.Satisfies y) {
      return x.predicate().def().equals(y.predicate().def());
    } else if (a instanceof CheckStep.Requirement x && b instanceof CheckStep.Requirement y) {
      return x.code().equals(y.code());
    }
    return a instanceof Step.Filling ? fillAlike(a, b) : a.equals(b);
  }

  /** The slot that a step is believed to fill is only a comment, and so is a record's label. */
  private static boolean fillAlike(Step a, Step b) {
    if (a instanceof Step.TakeApart x && b instanceof Step.TakeApart y) {
      return x.slot() == y.slot() && x.pattern().equals(y.pattern());
    } else if (a instanceof BuildStep.EmitInteger x && b instanceof BuildStep.EmitInteger y) {
      return x.value() == y.value() && x.type() == y.type() && x.enumerator() == y.enumerator();
    } else if (a instanceof BuildStep.EmitRegister x && b instanceof BuildStep.EmitRegister y) {
      return x.type() == y.type() && Objects.equals(x.register(), y.register());
    } else if (a instanceof BuildStep.ConvertToTarget x
        && b instanceof BuildStep.ConvertToTarget y) {
      return x.slot() == y.slot();
    } else if (a instanceof BuildStep.ApplyTransform x && b instanceof BuildStep.ApplyTransform y) {
      return x.slot() == y.slot() && x.transform().equals(y.transform());
    } else if (a instanceof BuildStep.EmitNode x && b instanceof BuildStep.EmitNode y) {
      return x.shape().equals(y.shape()) && x.slots().equals(y.slots());
    }
    return a instanceof Step.Save;
  }

  boolean exclusive(Step a, Step b) {
    if (a.child() != b.child()) {
      return false;
    }
    return a.getClass() == b.getClass() ? rivals(a, b) : rulesOut(a, b) || rulesOut(b, a);
  }

  private boolean rivals(Step a, Step b) {
    if (a instanceof CheckStep.HasType x && b instanceof CheckStep.HasType y) {
      return (!byResult || x.result() == y.result()) && disjoint(x.type(), y.type());
    }
    boolean comparesWithConstant =
        a instanceof CheckStep.HasOpcode
            || a instanceof CheckStep.IsInteger
            || a instanceof CheckStep.IsCondition
            || a instanceof CheckStep.NamesType;
    return comparesWithConstant && !same(a, b);
  }

  private boolean rulesOut(Step first, Step second) {
    if (first instanceof CheckStep.HasOpcode opcode && second instanceof CheckStep.HasType test) {
      ValueType known = opcode.operator().knownType();
      return test.result() >= opcode.operator().resultCount()
          || (known != null
              && !known.is("Other")
              && disjoint(types.setNamed(known.name()), test.type()));
    }
    return first instanceof CheckStep.AllOnes && second instanceof CheckStep.AllZeros;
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
