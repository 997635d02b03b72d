package dev.tdlens.compiler.machine.type;

import dev.tdlens.compiler.machine.type.TypeAlgebra.Category;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** How the types of two values must relate, short of being the same. */
public enum TypeRelation {
  SMALLER("be narrower than", "be wider than"),
  ELEMENT_OF("be a lane of", "have lanes like"),
  SUBVECTOR_OF("be a shorter form of", "be a longer form of"),
  SAME_LANES("have as many lanes as", "have as many lanes as"),
  SAME_SIZE("be as big as", "be as big as");

  private static final Comparator<ValueType> BY_WIDTH =
      Comparator.comparing(ValueType::isScalableVector)
          .thenComparingInt(type -> type.scalar().bits())
          .thenComparingInt(ValueType::bits);

  private final String ofFirst;
  private final String ofSecond;

  TypeRelation(String ofFirst, String ofSecond) {
    this.ofFirst = ofFirst;
    this.ofSecond = ofSecond;
  }

  /** What the first value must do, in words that the second value follows. */
  public String ofFirst() {
    return ofFirst;
  }

  public String ofSecond() {
    return ofSecond;
  }

  /** Where the first value's types start from when nothing is known of them. */
  Category firstCategory() {
    return this == ELEMENT_OF ? Category.SCALAR : secondCategory();
  }

  Category secondCategory() {
    return this == ELEMENT_OF || this == SUBVECTOR_OF ? Category.VECTOR : Category.ANY;
  }

  /** Removes the types of one mode that have no partner; false if their very kinds clash. */
  boolean narrow(List<ValueType> first, List<ValueType> second) {
    if (this == SMALLER) {
      return narrowToSmaller(first, second);
    }
    BiPredicate<ValueType, ValueType> holds = this::holds;
    first.removeIf(a -> second.stream().noneMatch(b -> holds.test(a, b)));
    second.removeIf(b -> first.stream().noneMatch(a -> holds.test(a, b)));
    return true;
  }

  private boolean holds(ValueType a, ValueType b) {
    return switch (this) {
      case SMALLER -> sameShape(a, b) && BY_WIDTH.compare(a, b) < 0;
      case ELEMENT_OF -> b.isVector() && b.scalar() == a;
      case SUBVECTOR_OF ->
          a.isVector() && sameShape(a, b) && a.scalar() == b.scalar() && a.lanes() < b.lanes();
      case SAME_LANES -> sameShape(a, b) && a.lanes() == b.lanes();
      case SAME_SIZE -> a.bits() == b.bits() && a.hasScalableSize() == b.hasScalableSize();
    };
  }

  private static boolean sameShape(ValueType a, ValueType b) {
    return a.isVector() == b.isVector() && a.isScalableVector() == b.isScalableVector();
  }

  /**
   * Keeps what {@code TypeInfer::EnforceSmallerThan} keeps, which is more than the types with a
   * partner: it prefers integers, and compares only with the extremes of the other side.
   */
  private boolean narrowToSmaller(List<ValueType> small, List<ValueType> big) {
    if (small.isEmpty() || big.isEmpty()) {
      small.clear();
      big.clear();
      return true;
    }
    if (!keepIfBothHave(small, big, Category.INTEGER)
        && !keepIfBothHave(small, big, Category.FLOATING_POINT)) {
      return false;
    }
    if (small.stream().noneMatch(ValueType::isVector)
        || big.stream().noneMatch(ValueType::isVector)) {
      small.removeIf(ValueType::isVector);
      big.removeIf(ValueType::isVector);
    }
    trimByExtremes(small, big, Category.SCALAR::admits);
    trimByExtremes(small, big, Category.VECTOR::admits);
    return true;
  }

  private static boolean keepIfBothHave(List<ValueType> a, List<ValueType> b, Category kind) {
    if (a.stream().noneMatch(kind::admits) || b.stream().noneMatch(kind::admits)) {
      return false;
    }
    a.removeIf(type -> !kind.admits(type));
    b.removeIf(type -> !kind.admits(type));
    return true;
  }

  private void trimByExtremes(List<ValueType> small, List<ValueType> big, Predicate<ValueType> of) {
    small.stream()
        .filter(of)
        .min(BY_WIDTH)
        .ifPresent(least -> big.removeIf(type -> sameShape(least, type) && !holds(least, type)));
    big.stream()
        .filter(of)
        .max(BY_WIDTH)
        .ifPresent(most -> small.removeIf(type -> sameShape(type, most) && !holds(type, most)));
  }
}
