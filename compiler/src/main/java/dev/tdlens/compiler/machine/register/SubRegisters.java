package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which register is which part of which. Beyond the parts that a register lists, it has their
 * parts, and every register that is made of some of those. Indices are invented, and named as LLVM
 * names them, for parts that no declared index reaches. Only the listed parts are read at once.
 */
final class SubRegisters {
  /** One register's parts. */
  private static final class Parts {
    final Register register;
    final List<SubIndex> listedIndices = new ArrayList<>();
    final List<Parts> listed = new ArrayList<>();

    /** The registers that are made of their listed parts, and list this one first. */
    final List<Parts> leads = new ArrayList<>();

    final SortedMap<SubIndex, Parts> byIndex = new TreeMap<>();
    final Map<Parts, SubIndex> indexOf = new HashMap<>();
    boolean inherited;

    Parts(Register register) {
      this.register = register;
    }

    void add(SubIndex index, Parts part) {
      byIndex.put(index, part);
      indexOf.putIfAbsent(part, index);
    }
  }

  private final List<Parts> registers = new ArrayList<>();
  private final List<SubIndex> indices = new ArrayList<>();
  private final Map<Def, SubIndex> declared = new HashMap<>();
  private final Map<List<SubIndex>, SubIndex> byPieces = new HashMap<>();
  private boolean complete;

  SubRegisters(
      List<Register> numbered,
      Map<Def, Register> byDef,
      List<Def> indexDefs,
      Consumer<Diagnostic> report) {
    indexDefs.forEach(def -> declared.put(def, newIndex(def.name())));
    indexDefs.forEach(def -> Rejection.check(() -> readIndex(def), report));
    numbered.forEach(register -> registers.add(new Parts(register)));
    registers.forEach(parts -> Rejection.check(() -> readListed(parts, byDef), report));
  }

  private SubIndex newIndex(String name) {
    SubIndex index = new SubIndex(name, indices.size() + 1);
    indices.add(index);
    return index;
  }

  private List<SubIndex> indicesIn(Def def, String field) {
    return def.isSet(field)
        ? def.defs(field).stream().map(declared::get).filter(Objects::nonNull).toList()
        : List.of();
  }

  private void readIndex(Def def) {
    SubIndex index = Objects.requireNonNull(declared.get(def));
    List<SubIndex> steps = indicesIn(def, "ComposedOf");
    if (!steps.isEmpty()
        && (steps.size() != 2 || steps.get(0).composed.putIfAbsent(steps.get(1), index) != null)) {
      throw reject(def, "ComposedOf takes two indices that no other index is composed of.");
    }
    index.pieces = indicesIn(def, "CoveringSubRegIndices");
    if (index.pieces.size() == 1) {
      throw reject(def, "CoveringSubRegIndices takes two or more indices.");
    }
  }

  private void readListed(Parts parts, Map<Def, Register> byDef) {
    Def origin = parts.register.origin();
    List<Register> listed = parts.register.tupleParts();
    if (listed == null) {
      listed = origin.defs("SubRegs").stream().map(byDef::get).filter(Objects::nonNull).toList();
    }
    List<SubIndex> listedIndices = indicesIn(origin, "SubRegIndices");
    if (listed.size() != listedIndices.size()) {
      throw reject(
          origin, "'" + origin.name() + "' needs one SubRegIndices entry per SubRegs entry.");
    }
    if (new HashSet<>(listedIndices).size() < listed.size()
        || new HashSet<>(listed).size() < listed.size()
        || listed.contains(parts.register)) {
      throw reject(origin, "'" + parts.register + "' lists itself, or an index or a part twice.");
    }
    parts.listedIndices.addAll(listedIndices);
    listed.forEach(part -> parts.listed.add(partsOf(part)));
    if (parts.register.isCoveredByParts() && listed.size() > 1) {
      parts.listed.get(0).leads.add(parts);
    }
  }

  private static Rejection reject(Def def, String message) {
    return new Rejection(def, "bad-sub-register", message, def.span());
  }

  private Parts partsOf(Register register) {
    return registers.get(register.number() - 1);
  }

  int numberOf(Def index) {
    SubIndex found = declared.get(index);
    return found == null ? 0 : found.number;
  }

  @Nullable Register find(Register whole, Def indexDef) {
    SubIndex index = declared.get(indexDef);
    if (index == null) {
      return null;
    }
    Parts parts = partsOf(whole);
    int at = parts.listedIndices.indexOf(index);
    if (at >= 0) {
      return parts.listed.get(at).register;
    }
    complete();
    return find(whole, index);
  }

  /** This and the methods below need {@link #complete}. */
  @Nullable Register find(Register whole, SubIndex index) {
    Parts part = partsOf(whole).byIndex.get(index);
    return part == null ? null : part.register;
  }

  Set<SubIndex> indicesOf(Register whole) {
    return partsOf(whole).byIndex.keySet();
  }

  List<SubIndex> indices() {
    return indices;
  }

  int registerCount() {
    return registers.size();
  }

  Register register(int number) {
    return registers.get(number - 1).register;
  }

  /** Derives the parts that registers do not list. */
  synchronized void complete() {
    if (complete) {
      return;
    }
    registers.forEach(this::inherit);
    for (SubIndex index : indices) {
      index.addSmallestPieces(new ArrayList<>());
      if (!index.pieces.isEmpty()) {
        byPieces.putIfAbsent(index.pieces, index);
      }
    }
    for (Parts parts : registers) {
      if (parts.register.isCoveredByParts()) {
        addCovered(parts);
      }
    }
    for (Parts parts : registers) {
      if (!parts.register.isArtificial()) {
        parts.byIndex.forEach(SubRegisters::noteUse);
      }
    }
    complete = true;
  }

  private static void noteUse(SubIndex index, Parts part) {
    if (index.artificial && !part.register.isArtificial()) {
      index.artificial = false;
    }
  }

  /** Gives a register the parts of its parts, under their own indices while those are free. */
  private void inherit(Parts whole) {
    if (whole.inherited) {
      return;
    }
    whole.inherited = true;
    for (int i = 0; i < whole.listed.size(); i++) {
      whole.add(whole.listedIndices.get(i), whole.listed.get(i));
      noteUse(whole.listedIndices.get(i), whole.listed.get(i));
    }
    Set<Parts> unnamed = new HashSet<>();
    for (Parts part : whole.listed) {
      inherit(part);
      part.byIndex.forEach(
          (index, inner) -> {
            if (whole.byIndex.putIfAbsent(index, inner) != null) {
              unnamed.add(inner);
            }
          });
    }
    nameByComposition(whole, unnamed);
    whole.byIndex.forEach((index, part) -> whole.indexOf.putIfAbsent(part, index));
    for (int i = 0; i < whole.listed.size(); i++) {
      notePieces(whole, whole.listedIndices.get(i), whole.listed.get(i));
    }
  }

  /** Uses the declared compositions first, and invents {@code a_then_b} for the rest. */
  private void nameByComposition(Parts whole, Set<Parts> unnamed) {
    List<SubIndex> paths = new ArrayList<>(whole.listedIndices);
    for (int i = 0; i < paths.size() && !unnamed.isEmpty(); i++) {
      Parts part = Objects.requireNonNull(whole.byIndex.get(paths.get(i)));
      for (Map.Entry<SubIndex, SubIndex> step : paths.get(i).composed.entrySet()) {
        Parts inner = part.byIndex.get(step.getKey());
        if (inner != null && !whole.byIndex.containsKey(step.getValue()) && unnamed.remove(inner)) {
          whole.byIndex.put(step.getValue(), inner);
          paths.add(step.getValue());
        }
      }
    }
    for (int i = paths.size() - 1; i >= 0 && !unnamed.isEmpty(); i--) {
      SubIndex path = paths.get(i);
      Parts part = Objects.requireNonNull(whole.byIndex.get(path));
      for (Map.Entry<SubIndex, Parts> inner : part.byIndex.entrySet()) {
        if (unnamed.remove(inner.getValue())) {
          SubIndex composite =
              path.composed.computeIfAbsent(
                  inner.getKey(), step -> newIndex(path.name + "_then_" + step.name));
          whole.byIndex.put(composite, inner.getValue());
        }
      }
    }
  }

  private static void notePieces(Parts whole, SubIndex index, Parts part) {
    if (!index.pieces.isEmpty()
        || !part.register.isCoveredByParts()
        || part.register.isArtificial()
        || part.listedIndices.stream().anyMatch(piece -> piece.artificial)) {
      return;
    }
    index.pieces = part.listed.stream().map(whole.indexOf::get).filter(Objects::nonNull).toList();
  }

  /** Gives a register every other register all of whose listed parts it has. */
  private void addCovered(Parts whole) {
    List<Map.Entry<SubIndex, Parts>> added = new ArrayList<>();
    Deque<Parts> pending = new ArrayDeque<>(whole.byIndex.values());
    while (!pending.isEmpty()) {
      for (Parts candidate : pending.remove().leads) {
        SubIndex index = candidate == whole ? null : coveringIndex(whole, candidate);
        if (index != null && !whole.byIndex.containsKey(index)) {
          whole.add(index, candidate);
          added.add(Map.entry(index, candidate));
          pending.add(candidate);
        }
      }
    }
    for (Map.Entry<SubIndex, Parts> part : added) {
      for (Map.Entry<SubIndex, Parts> inner : part.getValue().byIndex.entrySet()) {
        SubIndex direct = whole.indexOf.get(inner.getValue());
        if (direct != null) {
          part.getKey().composed.putIfAbsent(inner.getKey(), direct);
        }
      }
    }
  }

  private @Nullable SubIndex coveringIndex(Parts whole, Parts candidate) {
    if (whole.indexOf.containsKey(candidate)
        || !whole.indexOf.containsKey(candidate.listed.get(candidate.listed.size() - 1))) {
      return null;
    }
    List<SubIndex> pieces = new ArrayList<>();
    for (Parts part : candidate.listed) {
      SubIndex index = whole.indexOf.get(part);
      if (index == null) {
        return null;
      }
      pieces.addAll(index.pieces.isEmpty() ? List.of(index) : index.pieces);
    }
    return byPieces.computeIfAbsent(pieces, this::concatenation);
  }

  private SubIndex concatenation(List<SubIndex> pieces) {
    SubIndex index = newIndex(String.join("_", pieces.stream().map(piece -> piece.name).toList()));
    index.pieces = pieces;
    return index;
  }
}
