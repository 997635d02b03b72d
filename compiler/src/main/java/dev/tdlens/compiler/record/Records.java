package dev.tdlens.compiler.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All defs of one evaluation, with their numbering. Immutable; any thread may read it. A def that
 * could not be built is absent, and a field that failed or needed it holds {@link FailedValue}.
 *
 * <p>What runs after each edit works on arrays of numbers. Visiting every def instead would cost
 * more than the edit itself, as they lie scattered over the heap.
 */
public final class Records implements DefNames {
  /** The names of all classes, and what those that were forward-declared became. */
  public record Classes(Set<String> names, Map<String, Layout> completions) {}

  /** What precedes the number in the name of an anonymous def. */
  public static final String ANONYMOUS_PREFIX = "anonymous_";

  /** The number of a def that has a name of its own. */
  public static final int NAMED = -1;

  /** What comes before the first evaluation. */
  public static final Records NONE =
      new Records(new DefList(0), new int[0], 0, new Classes(Set.of(), Map.of()));

  private static final int ABSENT = -1;
  private static final Pattern NUMBERED = Pattern.compile(ANONYMOUS_PREFIX + "([0-9]{1,9})");

  private final DefList defs;
  private final int[] numbers;
  private final int[] idBySerial;
  private final Classes classes;

  /** The members of the classes that the evaluations before were asked for. */
  private final Map<String, int[]> inherited = new HashMap<>();

  private final Set<String> askedFor = ConcurrentHashMap.newKeySet();
  private final Set<String> listed = ConcurrentHashMap.newKeySet();
  private final Map<String, DefSubset> derived = new ConcurrentHashMap<>();
  private final Map<String, Map<String, Def>> namedByClass = new ConcurrentHashMap<>();

  /** This and the next are made on first use, which is seldom on the way to diagnostics. */
  private @Nullable Map<String, Def> byName;

  private @Nullable LayoutIndex layouts;

  /**
   * Takes ownership of its arguments.
   *
   * @param defs the defs in ID order
   * @param numbers for each def, the number in its name, or {@link #NAMED}
   * @param serials a number above every def's serial
   * @param earlier the evaluation before, whose findings about classes are carried over
   */
  public Records(DefList defs, int[] numbers, int serials, Classes classes, Records earlier) {
    this(defs, numbers, serials, classes);
    Map<String, int[]> known = new HashMap<>(earlier.inherited);
    earlier.derived.forEach((name, members) -> known.put(name, members.ids));
    if (!known.isEmpty()) {
      LayoutIndex fresh = new LayoutIndex(defs, idsAbsentFrom(earlier));
      known.forEach(
          (name, members) -> inherited.put(name, carry(earlier, members, fresh.membersOf(name))));
    }
  }

  private Records(DefList defs, int[] numbers, int serials, Classes classes) {
    this.defs = defs;
    this.numbers = numbers;
    this.classes = classes;
    idBySerial = new int[serials];
    for (int id = 0; id < defs.size(); id++) {
      idBySerial[defs.serialAt(id)] = id;
    }
  }

  /** The ID here of the def with an ID in another evaluation, or {@link #ABSENT}. */
  private int translate(Records other, int id) {
    int serial = other.defs.serialAt(id);
    return serial < idBySerial.length && defs.get(idBySerial[serial]) == other.defs.get(id)
        ? idBySerial[serial]
        : ABSENT;
  }

  private int[] idsAbsentFrom(Records other) {
    int[] ids = new int[defs.size()];
    int count = 0;
    for (int id = 0; id < ids.length; id++) {
      if (other.translate(this, id) == ABSENT) {
        ids[count++] = id;
      }
    }
    return Arrays.copyOf(ids, count);
  }

  /** The IDs of the earlier members of a class that have stayed, and of the new ones. */
  private int[] carry(Records earlier, int[] members, int[] newcomers) {
    int[] ids = Arrays.copyOf(newcomers, newcomers.length + members.length);
    int count = newcomers.length;
    for (int old : members) {
      ids[count] = translate(earlier, old);
      count += ids[count] == ABSENT ? 0 : 1;
    }
    Arrays.sort(ids, 0, count);
    return Arrays.copyOf(ids, count);
  }

  /** Every def, in ID order. */
  public List<Def> all() {
    return defs.asList();
  }

  public @Nullable Def find(String name) {
    Def named = noted(name, byName().get(name));
    if (named != null || !name.startsWith(ANONYMOUS_PREFIX)) {
      return named;
    }
    return all().stream().filter(def -> nameOf(def).equals(name)).findFirst().orElse(null);
  }

  /** The def of a name among those of a class, which is cheaper than looking among all. */
  public @Nullable Def find(String className, String name) {
    return noted(name, namedByClass.computeIfAbsent(className, of -> index(select(of))).get(name));
  }

  private @Nullable Def noted(String name, @Nullable Def found) {
    if (found == null) {
      askedFor.add(name);
    }
    return found;
  }

  /**
   * What more records could have answered otherwise: the names that were looked for in vain, and
   * the {@link #membersKey} of each class whose defs were listed.
   */
  public Set<String> askedFor() {
    Set<String> all = new HashSet<>(askedFor);
    listed.forEach(className -> all.add(membersKey(className)));
    return all;
  }

  /** Stands for the defs of a class, and is no name. */
  public static String membersKey(String className) {
    return ":" + className;
  }

  /** Whether a name was put together from that of an anonymous {@code defm}. */
  static boolean holdsGenerated(String name) {
    return name.contains(ANONYMOUS_PREFIX) && NUMBERED.matcher(name).find();
  }

  /** Whether a name is one that an anonymous def may get. */
  public static boolean isGenerated(String name) {
    return name.startsWith(ANONYMOUS_PREFIX) && NUMBERED.matcher(name).matches();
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
    askedFor.add(name);
    return classes.names().contains(name);
  }

  @Override
  public @Nullable Layout completionOf(String className) {
    return classes.completions().get(className);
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

  /** The defs of a class, in ID order; none if there is no such class. */
  public List<Def> derivedFrom(String className) {
    listed.add(className);
    return select(className);
  }

  /** The same for a caller that only numbers them, and so does not miss those that go unused. */
  public List<Def> toNumber(String className) {
    return select(className);
  }

  private DefSubset select(String className) {
    return derived.computeIfAbsent(
        className,
        name -> {
          int[] ids = inherited.get(name);
          return new DefSubset(defs, ids != null ? ids : layouts().membersOf(name));
        });
  }

  private synchronized LayoutIndex layouts() {
    if (layouts == null) {
      layouts = new LayoutIndex(defs, idsAbsentFrom(NONE));
    }
    return layouts;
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
            ? Integer.compare(numbers[idOf(a)], numbers[idOf(b)])
            : NameOrder.compare(nameOf(a), nameOf(b));
  }

  /** What has become of the defs of a class since an earlier evaluation. */
  public DefChange changeSince(Records earlier, String className) {
    List<Def> removed = new ArrayList<>();
    for (int old : earlier.select(className).ids) {
      if (translate(earlier, old) == ABSENT) {
        removed.add(earlier.defs.get(old));
      }
    }
    List<Def> added = new ArrayList<>();
    boolean reordered = false;
    int previous = ABSENT;
    for (int id : select(className).ids) {
      int old = earlier.translate(this, id);
      if (old == ABSENT) {
        added.add(defs.get(id));
      } else {
        reordered |= old < previous;
        previous = old;
      }
    }
    return new DefChange(removed, added, reordered);
  }

  /** Whether the defs of a class that an earlier evaluation had too still sort alike by name. */
  public boolean keepsNameOrderOf(Records earlier, String className) {
    int[] ids = select(className).ids;
    long[] moves = new long[ids.length];
    int count = 0;
    for (int id : ids) {
      int old = earlier.translate(this, id);
      int rank = old == ABSENT ? ABSENT : rankAmongNumbered(id);
      if (rank != ABSENT) {
        moves[count++] = (long) earlier.rankAmongNumbered(old) << Integer.SIZE | rank;
      }
    }
    Arrays.sort(moves, 0, count);
    for (int i = 1; i < count; i++) {
      if ((int) moves[i] < (int) moves[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** A name that merely starts as a generated one does sorts just after that one. */
  private int rankAmongNumbered(int id) {
    if (numbers[id] != NAMED) {
      return 2 * numbers[id];
    }
    String name = defs.get(id).name();
    Matcher numbered = name.startsWith(ANONYMOUS_PREFIX) ? NUMBERED.matcher(name) : null;
    return numbered != null && numbered.lookingAt()
        ? 2 * Integer.parseInt(numbered.group(1)) + 1
        : ABSENT;
  }
}
