package dev.tdlens.compiler.machine.type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The types that a value may have, in each hardware mode that the set mentions; the default mode
 * speaks for the rest. A set that mentions no mode is unknown, which is not the same as empty. Sets
 * are interned by their {@link TypeSystem}.
 */
public final class TypeSet {
  private final int id;
  private final @Nullable BitSet[] byMode;
  private final ValueTypes universe;
  private final TypeSet meaning;
  private final @Nullable ValueType single;
  private final long modes;
  private final int most;
  private final int fewest;
  private @Nullable String notation;

  TypeSet(int id, @Nullable BitSet[] byMode, ValueTypes universe, @Nullable TypeSet meaning) {
    this.id = id;
    this.byMode = byMode;
    this.universe = universe;
    this.meaning = meaning == null ? this : meaning;
    long mentioned = 0;
    int largest = 0;
    int smallest = Integer.MAX_VALUE;
    for (int mode = 0; mode < byMode.length; mode++) {
      BitSet types = byMode[mode];
      if (types != null) {
        mentioned |= 1L << mode;
        largest = Math.max(largest, types.cardinality());
        smallest = Math.min(smallest, types.cardinality());
      }
    }
    modes = mentioned;
    most = largest;
    fewest = smallest;
    single = modes == 1 && most == 1 ? universe.numbered(bits(0).nextSetBit(0)) : null;
  }

  int id() {
    return id;
  }

  /** The modes that the set mentions, as a mask of their IDs. */
  public long modes() {
    return modes;
  }

  boolean mentions(int mode) {
    return (modes >>> mode & 1) != 0;
  }

  /** The types in a mode, not to be changed. Without a default, the first mode stands in. */
  BitSet bits(int mode) {
    BitSet types = modes == 0 ? null : byMode[mentions(mode) ? mode : firstMode()];
    return types == null ? new BitSet() : types;
  }

  private int firstMode() {
    return Long.numberOfTrailingZeros(modes);
  }

  /** Whether nothing has constrained the value yet. */
  public boolean isUnknown() {
    return modes == 0;
  }

  /** Whether some mode has a type left. */
  public boolean isPossible() {
    return most > 0;
  }

  /** Whether constraints have left no type in any mode. */
  public boolean isContradiction() {
    return modes != 0 && most == 0;
  }

  /** Whether some mode has several types left. */
  public boolean isAmbiguous() {
    return most > 1;
  }

  /** Whether every mode that is mentioned has exactly one type. */
  public boolean isSettled() {
    return most == 1 && fewest == 1;
  }

  /** The one type, if it is the same in every mode. */
  public @Nullable ValueType single() {
    return single;
  }

  /** Whether the set has a type for a mode. */
  public boolean hasTypeIn(int mode) {
    return (mentions(mode) || mentions(HardwareMode.DEFAULT)) && !bits(mode).isEmpty();
  }

  /** Whether some type in some mode passes a test. */
  public boolean anyMatch(Predicate<ValueType> test) {
    if (single != null) {
      return test.test(single);
    }
    return Arrays.stream(byMode)
        .filter(Objects::nonNull)
        .flatMapToInt(BitSet::stream)
        .mapToObj(universe::numbered)
        .anyMatch(test);
  }

  /** The types in a mode, by number. */
  public List<ValueType> in(int mode) {
    return bits(mode).stream().mapToObj(universe::numbered).toList();
  }

  /** Orders sets that have one type a mode as LLVM does: by their pairs of mode and type. */
  public int compareByMode(TypeSet other) {
    return Arrays.compare(sortKey(), other.sortKey());
  }

  private int[] sortKey() {
    int[] key = new int[Long.bitCount(modes)];
    for (int mode = 0, at = 0; at < key.length; mode++) {
      if (mentions(mode)) {
        key[at++] = mode << 16 | bits(mode).nextSetBit(0);
      }
    }
    return key;
  }

  /** Whether both sets allow the same in every mode, whichever modes they spell out. */
  public boolean means(TypeSet other) {
    return meaning == other.meaning;
  }

  /** A hash on which sets that {@link #means mean} the same agree. */
  public int meaningHash() {
    return meaning.id;
  }

  /** The set in words, such as "i32 or f32". */
  public String describe(List<HardwareMode> allModes) {
    List<String> parts = new ArrayList<>();
    for (HardwareMode mode : allModes) {
      if (meaning.mentions(mode.id())) {
        parts.add(describe(mode.id()) + " in " + mode.def().name());
      }
    }
    if (mentions(HardwareMode.DEFAULT)) {
      parts.add(describe(HardwareMode.DEFAULT) + (parts.isEmpty() ? "" : " otherwise"));
    }
    return parts.isEmpty() ? "any type" : String.join(", ", parts);
  }

  private String describe(int mode) {
    List<String> names = in(mode).stream().map(ValueType::name).toList();
    int shown = Math.min(names.size() - 1, 7);
    if (shown < 1) {
      return names.isEmpty() ? "no type" : names.get(0);
    }
    int rest = names.size() - shown;
    return String.join(", ", names.subList(0, shown))
        + " or "
        + (rest == 1 ? names.get(shown) : rest + " more");
  }

  /** LLVM's notation, such as <code>{ *:[i32] m1:[i64] }</code>. */
  @Override
  public String toString() {
    if (notation == null) {
      StringBuilder text = new StringBuilder("{");
      for (int mode = 0; mode < byMode.length; mode++) {
        if (mentions(mode)) {
          text.append(mode == HardwareMode.DEFAULT ? " *" : " m" + mode);
          text.append(
              in(mode).stream().map(ValueType::name).collect(Collectors.joining(" ", ":[", "]")));
        }
      }
      notation = text.append(isUnknown() ? "}" : " }").toString();
    }
    return notation;
  }
}
