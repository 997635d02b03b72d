package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.PatternTrait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the declared register classes. The matcher table holds those numbers, and they count the
 * classes that LLVM adds until the set is closed under intersection and under having a given
 * sub-register. Ties sort by name, so the added classes are found in the order, and named in the
 * way, of {@code CodeGenRegBank::computeInferredRegisterClasses}.
 */
final class ClassNumbering {
  /** Closing the set can double it with each declared class. LLVM's own targets stay far below. */
  private static final int MAX_CLASSES = 1 << 13;

  private record Key(BitSet members, Footprint footprint) {}

  /** The registers whose part at an index is in a class. */
  private record Selection(SubIndex index, Candidate within) {}

  private static final class Candidate {
    final String name;
    final BitSet members;

    /** The members that count for inference, as a set and in order. */
    final BitSet counted;

    final int[] numbers;
    final Footprint footprint;
    boolean artificial;
    @Nullable Def def;
    @Nullable Selection madeAs;
    final Set<SubIndex> sharedIndices = new HashSet<>();

    Candidate(String name, Key key, BitSet counted) {
      this.name = name;
      members = key.members;
      this.counted = counted;
      numbers = counted.stream().toArray();
      footprint = key.footprint;
    }
  }

  private final SubRegisters parts;
  private final boolean composes;
  private final boolean distinctNames;

  /** The registers that do not count for inference. */
  private final BitSet ignored = new BitSet();

  private final List<SubIndex> indexOrder;
  private final List<Candidate> classes = new ArrayList<>();
  private final Set<Key> known = new HashSet<>();
  private final Set<String> names = new HashSet<>();

  ClassNumbering(SubRegisters parts, LlvmRelease release) {
    parts.complete();
    this.parts = parts;
    composes = release.has(PatternTrait.COMPOSED_CLASS_INFERENCE);
    indexOrder = composes ? outerFirst(parts.indices()) : parts.indices();
    distinctNames = release.has(PatternTrait.DISTINCT_CLASS_NAMES);
    if (release.has(PatternTrait.CLASSES_OF_REAL_REGISTERS)) {
      for (int number = 1; number <= parts.registerCount(); number++) {
        ignored.set(number, parts.register(number).isArtificial());
      }
    }
  }

  private BitSet counted(BitSet members) {
    if (!members.intersects(ignored)) {
      return members;
    }
    BitSet counted = (BitSet) members.clone();
    counted.andNot(ignored);
    return counted;
  }

  /** Orders indices so that each comes before those that it is composed into. */
  private static List<SubIndex> outerFirst(List<SubIndex> indices) {
    List<SubIndex> finished = new ArrayList<>();
    visitBackwards(indices, new HashSet<>(), finished);
    Collections.reverse(finished);
    return finished;
  }

  private static void visitBackwards(
      List<SubIndex> indices, Set<SubIndex> seen, List<SubIndex> finished) {
    for (int i = indices.size() - 1; i >= 0; i--) {
      SubIndex index = indices.get(i);
      if (seen.add(index)) {
        visitBackwards(List.copyOf(index.composed.values()), seen, finished);
        finished.add(index);
      }
    }
  }

  Map<Def, Integer> number(Map<RegisterClass, Footprint> declared) {
    declared.forEach(
        (registerClass, footprint) -> {
          BitSet members = new BitSet();
          registerClass.members().forEach(member -> members.set(member.number()));
          add(registerClass.def().name(), new Key(members, footprint), registerClass.def());
        });
    close();
    classes.sort(
        Comparator.<Candidate, Footprint>comparing(each -> each.footprint)
            .thenComparingInt(each -> -each.members.cardinality())
            .thenComparing(each -> each.name));
    Map<Def, Integer> numbers = new HashMap<>();
    for (int i = 0; i < classes.size(); i++) {
      Def def = classes.get(i).def;
      if (def != null) {
        numbers.put(def, i);
      }
    }
    return numbers;
  }

  private Candidate add(String name, Key key) {
    return add(name, key, null);
  }

  private Candidate add(String name, Key key, @Nullable Def def) {
    Candidate added = new Candidate(name, key, counted(key.members));
    added.def = def;
    added.artificial = key.members.stream().allMatch(each -> parts.register(each).isArtificial());
    classes.add(added);
    names.add(name);
    if (def == null || !added.artificial) {
      known.add(new Key(added.counted, key.footprint));
    }
    return added;
  }

  boolean wasCutShort() {
    return classes.size() >= MAX_CLASSES;
  }

  private boolean isNew(BitSet members, Candidate parent) {
    return classes.size() < MAX_CLASSES
        && !known.contains(new Key(counted(members), parent.footprint));
  }

  /** After each generation of classes, the older ones are matched against the newcomers. */
  private void close() {
    int lastOfGeneration = classes.size() - 1;
    for (int at = 0; at < classes.size() && classes.size() < MAX_CLASSES; at++) {
      Candidate current = classes.get(at);
      if (current.artificial) {
        continue;
      }
      splitByIndex(current);
      intersect(current);
      splitByPart(current, 0);
      if (at == lastOfGeneration) {
        int next = classes.size() - 1;
        for (int older = 0; older <= lastOfGeneration; older++) {
          splitByPart(classes.get(older), lastOfGeneration + 1);
        }
        lastOfGeneration = next;
      }
    }
  }

  /** Adds, for each index, the class of the members that have such a part. */
  private void splitByIndex(Candidate whole) {
    SortedMap<SubIndex, BitSet> having = new TreeMap<>();
    for (int number : whole.numbers) {
      Register member = parts.register(number);
      if (!member.isArtificial()) {
        for (SubIndex index : parts.indicesOf(member)) {
          having.computeIfAbsent(index, key -> new BitSet()).set(number);
        }
      }
    }
    having.forEach(
        (index, members) -> {
          if (members.equals(whole.counted)) {
            whole.sharedIndices.add(index);
          } else if (!index.artificial && isNew(members, whole)) {
            add(whole.name + "_with_" + index.name, new Key(members, whole.footprint));
          }
        });
  }

  private void intersect(Candidate current) {
    for (int at = 0, end = classes.size(); at < end; at++) {
      Candidate other = classes.get(at);
      if (other == current || !other.counted.intersects(current.counted)) {
        continue;
      }
      BitSet common = (BitSet) current.members.clone();
      common.and(other.members);
      Candidate first = other.footprint.spillsMoreStrictlyThan(current.footprint) ? other : current;
      if (isNew(common, first)) {
        Candidate second = first == other ? current : other;
        add(first.name + "_and_" + second.name, new Key(common, first.footprint));
      }
    }
  }

  /** Adds the classes of the members whose part at some index is in one of the later classes. */
  private void splitByPart(Candidate whole, int firstClass) {
    Set<SubIndex> implied = new HashSet<>();
    for (SubIndex index : indexOrder) {
      if (!whole.sharedIndices.contains(index) || implied.contains(index)) {
        continue;
      }
      int[] partNumbers = new int[whole.numbers.length];
      BitSet allParts = new BitSet();
      for (int i = 0; i < partNumbers.length; i++) {
        Register part = parts.find(parts.register(whole.numbers[i]), index);
        partNumbers[i] = Objects.requireNonNull(part).number();
        allParts.set(partNumbers[i]);
      }
      for (int at = firstClass, end = classes.size(); at < end; at++) {
        Candidate within = classes.get(at);
        if (within.artificial || !within.members.intersects(allParts)) {
          continue;
        }
        BitSet members = select(whole, partNumbers, within);
        if (composes && members.equals(whole.counted)) {
          implied.addAll(index.composed.values());
        } else if (isNew(members, whole)) {
          addSelection(whole, members, new Selection(index, within));
        }
      }
    }
  }

  private static BitSet select(Candidate whole, int[] partNumbers, Candidate within) {
    BitSet members = new BitSet(whole.members.length());
    for (int i = 0; i < partNumbers.length; i++) {
      if (within.members.get(partNumbers[i])) {
        members.set(whole.numbers[i]);
      }
    }
    return members;
  }

  private void addSelection(Candidate whole, BitSet members, Selection selection) {
    Selection inner = selection.within.madeAs;
    SubIndex direct = composes && inner != null ? selection.index.composed.get(inner.index) : null;
    Selection named =
        inner == null || direct == null ? selection : new Selection(direct, inner.within);
    String name = nameOf(whole, named);
    if (distinctNames && names.contains(name)) {
      name = nameOf(whole, selection);
    }
    add(name, new Key(members, whole.footprint)).madeAs = named;
  }

  private static String nameOf(Candidate whole, Selection selection) {
    return whole.name + "_with_" + selection.index.name + "_in_" + selection.within.name;
  }
}
