package dev.tdlens.compiler.record;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * All defs of one evaluation, with their numbering. Immutable; any thread may read it. A def that
 * could not be built is absent, and a field that failed or needed it holds {@link FailedValue}.
 */
public final class Records implements DefNames {
  /** What precedes the number in the name of an anonymous def. */
  public static final String ANONYMOUS_PREFIX = "anonymous_";

  private final DefList defs;
  private final int[] numbers;
  private final int[] idBySerial;
  private final List<Layout> layouts = new ArrayList<>();

  /** Each def's index in {@link #layouts}, so that a search by class need not touch the defs. */
  private final int[] layoutById;

  /** Made on first use, which is seldom on the way from a keystroke to its diagnostics. */
  private @Nullable Map<String, Def> byName;

  private final Map<String, Map<String, Def>> namedByClass = new ConcurrentHashMap<>();
  private final Set<String> classes;
  private final Map<String, List<Def>> derived = new ConcurrentHashMap<>();

  /**
   * Takes ownership of its arguments.
   *
   * @param defs the defs in ID order
   * @param numbers for each anonymous def, the number in its name
   * @param serials a number above every def's serial
   */
  public Records(DefList defs, int[] numbers, int serials, Set<String> classes) {
    this.defs = defs;
    this.numbers = numbers;
    this.classes = classes;
    idBySerial = new int[serials];
    layoutById = new int[defs.size()];
    IdentityHashMap<Layout, Integer> indices = new IdentityHashMap<>(4096);
    for (int id = 0; id < defs.size(); id++) {
      idBySerial[defs.serialAt(id)] = id;
      Layout layout = defs.layoutAt(id);
      boolean asBefore = id > 0 && defs.layoutAt(id - 1) == layout;
      layoutById[id] = asBefore ? layoutById[id - 1] : indexOf(layout, indices);
    }
  }

  private int indexOf(Layout layout, IdentityHashMap<Layout, Integer> indices) {
    Integer index = indices.get(layout);
    if (index == null) {
      index = layouts.size();
      indices.put(layout, index);
      layouts.add(layout);
    }
    return index;
  }

  /** Every def, in ID order. */
  public List<Def> all() {
    return defs.asList();
  }

  public @Nullable Def find(String name) {
    Def named = byName().get(name);
    if (named != null || !name.startsWith(ANONYMOUS_PREFIX)) {
      return named;
    }
    return all().stream().filter(def -> nameOf(def).equals(name)).findFirst().orElse(null);
  }

  /** The def of a name among those of a class, which is cheaper than looking among all. */
  public @Nullable Def find(String className, String name) {
    return namedByClass.computeIfAbsent(className, of -> index(derivedFrom(of))).get(name);
  }

  private static Map<String, Def> index(List<Def> defs) {
    Map<String, Def> index = new HashMap<>(defs.size());
    for (Def def : defs) {
      if (!def.isAnonymous()) {
        index.put(def.name(), def);
      }
    }
    return index;
  }

  private synchronized Map<String, Def> byName() {
    if (byName == null) {
      byName = index(all());
    }
    return byName;
  }

  public boolean hasClass(String name) {
    return classes.contains(name);
  }

  public Set<String> classNames() {
    return Collections.unmodifiableSet(classes);
  }

  /** A number above the serial of every def. */
  public int serials() {
    return idBySerial.length;
  }

  public boolean contains(Def def) {
    return def.serial() < idBySerial.length && defs.get(idBySerial[def.serial()]) == def;
  }

  /** The def's index in {@link #all}. It sorts as LLVM's record ID does. */
  public int idOf(Def def) {
    return idBySerial[def.serial()];
  }

  /** The name that {@code llvm-tblgen} gives the def, such as {@code anonymous_7}. */
  @Override
  public String nameOf(Def def) {
    return def.isAnonymous() && contains(def) ? ANONYMOUS_PREFIX + numbers[idOf(def)] : def.name();
  }

  /** The number in an anonymous def's name. */
  public int numberOf(Def anonymous) {
    return numbers[idOf(anonymous)];
  }

  /** The defs of a class, in ID order; none if there is no such class. */
  public List<Def> derivedFrom(String className) {
    return derived.computeIfAbsent(className, this::collect);
  }

  private List<Def> collect(String className) {
    boolean[] derives = new boolean[layouts.size()];
    for (int i = 0; i < derives.length; i++) {
      derives[i] = layouts.get(i).isA(className);
    }
    List<Def> found = new ArrayList<>();
    for (int id = 0; id < defs.size(); id++) {
      if (derives[layoutById[id]]) {
        found.add(defs.get(id));
      }
    }
    return Collections.unmodifiableList(found);
  }

  /** The defs of a class in the order that LLVM's backends see them: {@link #byNumericName}. */
  public List<Def> derivedFromByName(String className) {
    List<Def> sorted = new ArrayList<>(derivedFrom(className));
    sorted.sort(byNumericName());
    return sorted;
  }

  /** Orders defs by name, with runs of digits compared as {@link NameOrder} does. */
  public Comparator<Def> byNumericName() {
    return (a, b) ->
        a.isAnonymous() && b.isAnonymous()
            ? Integer.compare(numberOf(a), numberOf(b))
            : NameOrder.compare(nameOf(a), nameOf(b));
  }
}
