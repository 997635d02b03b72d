package dev.tdlens.compiler.machine.type;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A target's value types, hardware modes and legal types. Any thread may use it. */
public final class TypeSystem {
  private static final int MAX_MODES = 32;

  private final ValueTypes valueTypes = new ValueTypes();
  private final List<HardwareMode> modes = new ArrayList<>();
  private final Map<List<@Nullable BitSet>, TypeSet> interned = new HashMap<>();
  private final Map<String, TypeSet> setsByName = new ConcurrentHashMap<>();
  private final TypeSet unknown;
  private final TypeSet legal;
  private final TypeSet pointers;
  private final TypeAlgebra algebra;

  /** Reads the {@code ValueType} defs, in ID order, and the others, in name order. */
  public TypeSystem(
      List<Def> typeDefs, List<Def> modeDefs, List<Def> classDefs, Consumer<Diagnostic> report) {
    typeDefs.forEach(def -> Rejection.check(() -> valueTypes.define(def), report));
    modeDefs.forEach(def -> Rejection.check(() -> defineMode(def), report));
    unknown = intern(blank());
    TypeSet byMode = sortedUnion(typesOfClasses(classDefs, report));
    BitSet all = new BitSet();
    for (int mode = 0; mode <= modes.size(); mode++) {
      all.or(byMode.bits(mode));
    }
    legal = simple(all);
    pointers = pointersAmong(byMode);
    algebra = new TypeAlgebra(this);
  }

  private void defineMode(Def def) {
    if (def.isNamed("DefaultMode")) {
      return;
    }
    if (modes.size() == MAX_MODES) {
      String message = "A target may have at most " + MAX_MODES + " hardware modes.";
      throw new Rejection(def, "bad-hardware-mode", message, def.span());
    }
    modes.add(HardwareMode.read(def, modes.size() + 1));
  }

  private List<TypeSet> typesOfClasses(List<Def> classDefs, Consumer<Diagnostic> report) {
    List<TypeSet> all = new ArrayList<>();
    classDefs.forEach(def -> Rejection.check(() -> all.addAll(listedBy(def)), report));
    return all;
  }

  /** {@code iPTR}, and {@code cPTR} too in the modes that have a capability type. */
  private TypeSet pointersAmong(TypeSet legalByMode) {
    @Nullable BitSet[] byMode = blank();
    for (int mode = 0; mode < byMode.length; mode++) {
      BitSet kinds = bitsNamed("iPTR");
      if (!filter(legalByMode.bits(mode), ValueType::isCapability).isEmpty()) {
        kinds.or(bitsNamed("cPTR"));
      }
      byMode[mode] = kinds.equals(byMode[HardwareMode.DEFAULT]) ? null : kinds;
    }
    return intern(byMode);
  }

  /** Whether inference gives the same results under both systems. */
  public boolean agreesWith(TypeSystem other) {
    return valueTypes.definitions().equals(other.valueTypes.definitions())
        && modes.equals(other.modes)
        && legal.toString().equals(other.legal.toString())
        && pointers.toString().equals(other.pointers.toString());
  }

  /** The modes other than the default one, by ID. */
  public List<HardwareMode> modes() {
    return List.copyOf(modes);
  }

  /** The type with a name as after {@code MVT::}. */
  public @Nullable ValueType named(String name) {
    return valueTypes.named(name);
  }

  /** Every type, in the order of the {@code MVT} enumeration. */
  public List<ValueType> all() {
    return valueTypes.all();
  }

  /** The type of a {@code ValueType} def; one that depends on the mode is rejected. */
  public ValueType typeOf(Def def) {
    return valueTypes.of(def);
  }

  public TypeAlgebra algebra() {
    return algebra;
  }

  public TypeSet unknown() {
    return unknown;
  }

  /** The types that some register class holds in some mode. */
  public TypeSet legal() {
    return legal;
  }

  /** What {@code SDTCisPtrTy} allows. */
  public TypeSet pointers() {
    return pointers;
  }

  /** The set of the one type with a name as after {@code MVT::}. */
  public TypeSet setNamed(String name) {
    TypeSet known = setsByName.get(name);
    return known != null ? known : setsByName.computeIfAbsent(name, key -> simple(bitsNamed(key)));
  }

  /** The set of a {@code ValueType} def, which may depend on the mode. */
  public TypeSet setOf(Def def) {
    if (!def.isA("HwModeSelect")) {
      return simple(bitsOf(valueTypes.of(def)));
    }
    return select(def, type -> mode -> bitsOf(valueTypes.of(type)));
  }

  /** The {@code RegTypes} of a register class, one set for each. */
  public List<TypeSet> listedBy(Def registerClass) {
    List<Def> listed = registerClass.defs("RegTypes");
    if (listed.isEmpty()) {
      String message = "Register class '" + registerClass.name() + "' needs at least one type.";
      throw new Rejection(registerClass, "bad-register-class", message, registerClass.span());
    }
    return listed.stream().map(this::setOf).toList();
  }

  /** What a {@code RegisterClass} or {@code RegClassByHwMode} holds. */
  public TypeSet heldBy(Def registerClass) {
    if (!registerClass.isA("HwModeSelect")) {
      return union(listedBy(registerClass));
    }
    return select(registerClass, chosen -> mode -> heldInMode(registerClass, chosen, mode));
  }

  private BitSet heldInMode(Def choice, Def registerClass, int mode) {
    BitSet held = new BitSet();
    for (TypeSet type : listedBy(registerClass)) {
      if (!type.mentions(mode) && !type.mentions(HardwareMode.DEFAULT)) {
        String message =
            "'%s' chooses '%s' in a mode for which that class has no type."
                .formatted(choice.name(), registerClass.name());
        throw new Rejection(choice, "bad-hardware-mode", message, choice.span());
      }
      held.or(type.bits(mode));
    }
    return held;
  }

  private TypeSet select(Def choice, Function<Def, Function<Integer, BitSet>> types) {
    @Nullable BitSet[] byMode = blank();
    objectsByMode(choice).forEach((mode, object) -> byMode[mode] = types.apply(object).apply(mode));
    return intern(byMode);
  }

  /** The objects of a {@code HwModeSelect} by the ID of their mode. */
  public Map<Integer, Def> objectsByMode(Def choice) {
    List<Def> named = choice.defs("Modes");
    List<Def> objects = choice.defs("Objects");
    Map<Integer, Def> byMode = new HashMap<>();
    for (int i = 0; i < Math.min(named.size(), objects.size()); i++) {
      byMode.put(idOf(named.get(i)), objects.get(i));
    }
    if (byMode.size() != named.size() || named.size() != objects.size()) {
      String message = "'" + choice.name() + "' must list each mode once, with one value for it.";
      throw new Rejection(choice, "bad-hardware-mode", message, choice.span());
    }
    return byMode;
  }

  private int idOf(Def mode) {
    for (HardwareMode candidate : modes) {
      if (candidate.def().equals(mode)) {
        return candidate.id();
      }
    }
    return HardwareMode.DEFAULT;
  }

  /**
   * The union of some types. As in {@code TypeSetByHwMode::insert}, a mode that a later type brings
   * in does not inherit the earlier types' defaults.
   */
  private TypeSet union(Iterable<TypeSet> types) {
    @Nullable BitSet[] byMode = blank();
    for (TypeSet type : types) {
      for (int mode = 0; mode < byMode.length; mode++) {
        BitSet sofar = byMode[mode];
        if (sofar == null) {
          byMode[mode] = type.mentions(mode) ? (BitSet) type.bits(mode).clone() : null;
        } else if (type.mentions(mode) || type.mentions(HardwareMode.DEFAULT)) {
          sofar.or(type.bits(mode));
        }
      }
    }
    return intern(byMode);
  }

  /** The union of types from several register classes, which LLVM sorts first. */
  public TypeSet sortedUnion(List<TypeSet> types) {
    TreeSet<TypeSet> sorted = new TreeSet<>(TypeSet::compareByMode);
    sorted.addAll(types.stream().distinct().toList());
    return union(sorted);
  }

  @Nullable BitSet[] blank() {
    return new BitSet[modes.size() + 1];
  }

  TypeSet simple(BitSet types) {
    @Nullable BitSet[] byMode = blank();
    byMode[HardwareMode.DEFAULT] = types;
    return intern(byMode);
  }

  /** Takes ownership of the array and its sets. */
  synchronized TypeSet intern(@Nullable BitSet[] byMode) {
    List<@Nullable BitSet> key = Arrays.asList(byMode);
    TypeSet set = interned.get(key);
    if (set == null) {
      @Nullable BitSet[] shortest = withoutRedundantModes(byMode);
      TypeSet meaning = Arrays.equals(shortest, byMode) ? null : intern(shortest);
      set = new TypeSet(interned.size(), byMode, valueTypes, meaning);
      interned.put(key, set);
    }
    return set;
  }

  private static @Nullable BitSet[] withoutRedundantModes(@Nullable BitSet[] byMode) {
    BitSet fallback = byMode[HardwareMode.DEFAULT];
    BitSet implied = fallback == null ? new BitSet() : fallback;
    @Nullable BitSet[] shortest = byMode.clone();
    for (int mode = 1; mode < shortest.length; mode++) {
      if (implied.equals(shortest[mode])) {
        shortest[mode] = null;
      }
    }
    return shortest;
  }

  private static BitSet bitsOf(ValueType type) {
    BitSet bits = new BitSet();
    bits.set(type.number());
    return bits;
  }

  BitSet bitsNamed(String name) {
    ValueType type = valueTypes.named(name);
    return type == null ? new BitSet() : bitsOf(type);
  }

  List<ValueType> typesIn(BitSet bits) {
    List<ValueType> types = new ArrayList<>(bits.cardinality());
    for (int number = bits.nextSetBit(0); number >= 0; number = bits.nextSetBit(number + 1)) {
      types.add(valueTypes.numbered(number));
    }
    return types;
  }

  BitSet filter(BitSet bits, Predicate<ValueType> keep) {
    BitSet kept = new BitSet();
    for (ValueType type : typesIn(bits)) {
      kept.set(type.number(), keep.test(type));
    }
    return kept;
  }
}
