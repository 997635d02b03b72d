package dev.tdlens.compiler.dag;

import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a node holds besides its opcode, types and operands. */
public sealed interface Detail {
  Detail NONE = new None();

  /** How a dump shows it after the opcode. */
  String suffix();

  /** Nothing. */
  record None() implements Detail {
    @Override
    public String suffix() {
      return "";
    }
  }

  /**
   * An integer, sign-extended from its type's width.
   *
   * @param opaque whether constant hoisting has hidden it from the folds; patterns match it as ever
   */
  record Constant(long value, boolean opaque) implements Detail {
    public Constant(long value) {
      this(value, false);
    }

    /** The value cut to a type's width. */
    public static Constant of(long value, ValueType type) {
      int spare = Math.max(0, Long.SIZE - type.bits());
      return new Constant(value << spare >> spare);
    }

    @Override
    public String suffix() {
      return "<" + value + ">";
    }
  }

  /** The flags that a dump lists after an opcode, such as {@code nuw} and {@code disjoint}. */
  record Flags(List<String> words) implements Detail {
    @Override
    public String suffix() {
      return " " + String.join(" ", words);
    }
  }

  /** A floating-point number. */
  record FpConstant(double value) implements Detail {
    @Override
    public String suffix() {
      return "<" + value + ">";
    }
  }

  /** A register as machine code spells it: {@code $r1}, {@code %0} or {@code $noreg}. */
  record Register(String name) implements Detail {
    public static final Register NONE = new Register("$noreg");

    public static Register physical(String defName) {
      return new Register("$" + defName.toLowerCase(Locale.ROOT));
    }

    @Override
    public String suffix() {
      return " " + name;
    }
  }

  /** A condition code, by the name of its def: {@code SETEQ}. */
  record Condition(String name) implements Detail {
    @Override
    public String suffix() {
      return "";
    }
  }

  /** A type used as an operand, as in {@code sext_inreg}. */
  record TypeOperand(ValueType type) implements Detail {
    @Override
    public String suffix() {
      return ":" + type.name();
    }
  }

  /** A global, a block, a frame index or anything else that only needs to be told apart. */
  record Symbol(String text) implements Detail {
    @Override
    public String suffix() {
      return "<" + text + ">";
    }
  }

  /**
   * A value that comes from outside in a virtual register: a {@code $name} of the input.
   *
   * @param acceptedBy the function of the complex pattern that the input puts in its place, for any
   *     of whose values it then stands; else empty
   */
  record Argument(String name, String acceptedBy) implements Detail {
    public Argument(String name) {
      this(name, "");
    }

    @Override
    public String suffix() {
      return " %" + name;
    }
  }

  /** A selected instruction. */
  record Machine(Instruction instruction) implements Detail {
    @Override
    public String suffix() {
      return "";
    }
  }

  /** How a load widens its value, or whether a store narrows it. */
  enum Resize {
    NONE("", "ISD::NON_EXTLOAD"),
    ANY_EXTEND("anyext from", "ISD::EXTLOAD"),
    SIGN_EXTEND("sext from", "ISD::SEXTLOAD"),
    ZERO_EXTEND("zext from", "ISD::ZEXTLOAD"),
    TRUNCATE("trunc to", "ISD::STORE");

    private final String spelling;
    private final String enumerator;

    Resize(String spelling, String enumerator) {
      this.spelling = spelling;
      this.enumerator = enumerator;
    }

    /** The {@code LoadExtType} of a load; for a truncating store, its opcode. */
    public String enumerator() {
      return enumerator;
    }

    /** The words before the memory type in a dump. */
    public String spelling() {
      return spelling;
    }
  }

  /** The atomic ordering of an access. */
  enum Ordering {
    NOT_ATOMIC,
    UNORDERED,
    MONOTONIC,
    ACQUIRE,
    RELEASE,
    ACQ_REL,
    SEQ_CST;

    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * An access to memory.
   *
   * @param type the type in memory; null where it is not known
   * @param indexing {@code post-inc} and the like; empty for an unindexed access
   * @param alignment in bytes
   * @param qualifiers {@link #VOLATILE} and {@link #NON_TEMPORAL}, where they apply
   */
  record Memory(
      @Nullable ValueType type,
      Resize resize,
      String indexing,
      Ordering ordering,
      int addressSpace,
      long alignment,
      Set<String> qualifiers)
      implements Detail {
    public static final String VOLATILE = "volatile";
    public static final String NON_TEMPORAL = "non-temporal";

    public Memory resized(Resize other) {
      return new Memory(type, other, indexing, ordering, addressSpace, alignment, qualifiers);
    }

    /** An aligned, unindexed access that is not atomic. */
    public static Memory plain(ValueType type, Resize resize) {
      return new Memory(
          type, resize, "", Ordering.NOT_ATOMIC, 0, Math.max(1, type.bits() / 8), Set.of());
    }

    @Override
    public String suffix() {
      StringBuilder text = new StringBuilder("<(");
      qualifiers.stream().sorted().forEach(word -> text.append(word).append(' '));
      text.append(ordering == Ordering.NOT_ATOMIC ? "" : ordering.spelling() + " ");
      text.append(type == null ? "memory" : type.name());
      text.append(type != null && alignment == type.bits() / 8 ? "" : ", align " + alignment);
      text.append(addressSpace == 0 ? ")" : ", addrspace " + addressSpace + ")");
      if (resize != Resize.NONE && type != null) {
        text.append(", ").append(resize.spelling).append(' ').append(type.name());
      }
      return text.append(indexing.isEmpty() ? ">" : ", <" + indexing + ">>").toString();
    }
  }
}
