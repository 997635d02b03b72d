package dev.tdlens.compiler.logic.circuit;

/**
 * A bit vector of which only some bits may be known. An operation knows a bit of its value only if
 * the unknown bits of its operands have no say in it.
 *
 * @param known a mask; the other bits are arbitrary
 */
public record PartialBits(Wire bits, Wire known) {
  public static PartialBits of(Wire bits) {
    return new PartialBits(bits, bits.constant(-1));
  }

  public static PartialBits unknown(Circuit circuit, int width) {
    Wire zero = circuit.constant(width, 0);
    return new PartialBits(zero, zero);
  }

  public int width() {
    return bits.width();
  }

  /** Whether all bits are known. */
  public Wire isKnown() {
    return known.equalTo(-1);
  }

  /** This where a condition holds, and unknown elsewhere. */
  public PartialBits onlyIf(Wire condition) {
    return new PartialBits(bits, condition.choose(known, known.constant(0)));
  }

  /** This where all bits of another are known. */
  public PartialBits needing(PartialBits other) {
    return onlyIf(other.isKnown());
  }

  public PartialBits not() {
    return new PartialBits(bits.not(), known);
  }

  public PartialBits xor(PartialBits other) {
    return new PartialBits(bits.xor(other.bits), known.and(other.known));
  }

  public PartialBits and(PartialBits other) {
    Wire both = known.and(other.known);
    return new PartialBits(
        bits.and(other.bits), both.is(-1) ? both : both.or(not().ones()).or(other.not().ones()));
  }

  public PartialBits or(PartialBits other) {
    Wire both = known.and(other.known);
    return new PartialBits(
        bits.or(other.bits), both.is(-1) ? both : both.or(ones()).or(other.ones()));
  }

  private Wire ones() {
    return bits.and(known);
  }

  /** A sum, difference or product, in which each bit depends only on those up to it. */
  public PartialBits carrying(Gate gate, PartialBits other) {
    Wire both = known.and(other.known);
    return new PartialBits(bits.with(gate, other.bits), both.and(both.with(Gate.ADD, 1).not()));
  }

  public PartialBits shifted(Gate gate, Wire amount) {
    return new PartialBits(bits.with(gate, amount), shiftedMask(gate, amount));
  }

  private Wire shiftedMask(Gate gate, Wire amount) {
    return known.is(-1) ? known : known.not().with(gate, amount).not();
  }

  public PartialBits shifted(Gate gate, int amount) {
    return shifted(gate, bits.constant(amount));
  }

  /** Cuts off, or adds unknown bits. */
  public PartialBits resize(int width) {
    return new PartialBits(bits.resize(width), known.resize(width));
  }

  /** Cuts off, or adds zeros. */
  public PartialBits resizeUnsigned(int width) {
    return new PartialBits(bits.resize(width), known.not().resize(width).not());
  }

  /** Cuts off, or repeats the sign. */
  public PartialBits resizeSigned(int width) {
    return new PartialBits(bits.resizeSigned(width), known.resizeSigned(width));
  }

  public PartialBits field(int offset, int width) {
    return shifted(Gate.LSHR, offset).resize(width);
  }

  /** This with some of its bits replaced. */
  public PartialBits withField(int offset, PartialBits field) {
    Wire rest = bits.constant(~(Gate.mask(field.width()) << offset));
    PartialBits wide = field.resize(width());
    return new PartialBits(
        bits.and(rest).or(wide.bits.with(Gate.SHL, offset)),
        known.and(rest).or(wide.known.with(Gate.SHL, offset)));
  }

  /** For a truth value: one of two. */
  public PartialBits choose(PartialBits yes, PartialBits no) {
    return new PartialBits(bits.choose(yes.bits, no.bits), bits.choose(yes.known, no.known))
        .onlyIf(known);
  }

  /** The mask of the bits that both know, and that differ. */
  public Wire conflicts(PartialBits other) {
    return bits.xor(other.bits).and(known).and(other.known);
  }

  /** The bits that either knows; where both do, those of this. */
  public PartialBits orElse(PartialBits other) {
    if (known.is(-1) || known.is(0)) {
      return known.is(0) ? other : this;
    }
    Wire merged = bits.equals(other.bits) ? bits : ones().or(other.bits.and(known.not()));
    return new PartialBits(merged, known.or(other.known));
  }
}
