package dev.tdlens.compiler.machine.type;

import org.jspecify.annotations.Nullable;

/** A machine value type such as {@code i32} or {@code nxv4f16}. One object stands for each. */
public final class ValueType {
  /** What a scalar, or each lane of a vector, holds. */
  enum Domain {
    INTEGER,
    FLOATING_POINT,
    CAPABILITY,
    OTHER
  }

  private final String name;
  private final int number;
  private final int bits;
  private final Domain domain;
  private final @Nullable ValueType element;
  private final int lanes;
  private final boolean scalable;

  ValueType(
      String name,
      int number,
      int bits,
      Domain domain,
      @Nullable ValueType element,
      int lanes,
      boolean scalable) {
    this.name = name;
    this.number = number;
    this.bits = bits;
    this.domain = domain;
    this.element = element;
    this.lanes = lanes;
    this.scalable = scalable;
  }

  /** The name after {@code MVT::}, which is {@code Other} for the def {@code OtherVT}. */
  public String name() {
    return name;
  }

  public boolean is(String wanted) {
    return name.equals(wanted);
  }

  /** The value in this release's {@code MVT} enumeration. */
  public int number() {
    return number;
  }

  /** The size; the least size of a scalable type; 0 for {@code iPTR} and other sizeless ones. */
  public int bits() {
    return bits;
  }

  /** Whether this is an integer or a vector of them. {@code iPTR} is neither. */
  public boolean isInteger() {
    return domain == Domain.INTEGER;
  }

  public boolean isScalarInteger() {
    return isInteger() && !isVector();
  }

  /** Whether this is a floating-point type or a vector of them. */
  public boolean isFloatingPoint() {
    return domain == Domain.FLOATING_POINT;
  }

  boolean isCapability() {
    return domain == Domain.CAPABILITY;
  }

  /** Whether this is {@code iPTR}, which stands for the integer as wide as a pointer. */
  public boolean isPointer() {
    return is("iPTR");
  }

  public boolean isVector() {
    return element != null;
  }

  public boolean isScalableVector() {
    return scalable && isVector();
  }

  /** Whether the size is a multiple of {@link #bits} that is known only at run time. */
  boolean hasScalableSize() {
    return scalable;
  }

  /** The type of a vector's lanes; a scalar itself. */
  public ValueType scalar() {
    return element == null ? this : element;
  }

  /** The (least) number of lanes; 0 for a scalar. */
  public int lanes() {
    return lanes;
  }

  @Override
  public String toString() {
    return name;
  }
}
