package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.EntryKey;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StableNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Small matcher tables, one for each root opcode. A replay needs only those of the opcodes in its
 * DAGs, which on a large backend is a fraction of the whole table.
 */
final class Rivals {
  /** A table keeps the analysis that it was built from in memory, so few of those may gather. */
  private static final int MOST_ANALYSES = 4;

  private final PatternSet patterns;
  private final Monitor monitor;
  private final Map<String, List<PatternEntry>> byRoot = new HashMap<>();

  /** The entries whose roots are leaves, and which may take nodes of several opcodes. */
  private final List<PatternEntry> leaves = new ArrayList<>();

  private final StableNames names = new StableNames();
  private final Map<String, Map<String, PatternEntry>> byContent = new HashMap<>();
  private final Map<String, MatcherTable> tables = new HashMap<>();
  private final Map<String, IdentityHashMap<List<PatternEntry>, Boolean>> compared =
      new HashMap<>();
  private int built;

  Rivals(PatternSet patterns, Monitor monitor) {
    this.patterns = patterns;
    this.monitor = monitor;
    for (List<PatternEntry> entries : patterns.entriesByRoot().values()) {
      if (!hasOpcode(entries.get(0))) {
        leaves.addAll(entries);
      }
    }
  }

  private static boolean hasOpcode(PatternEntry entry) {
    Symbol symbol = entry.source().symbol();
    return symbol instanceof SdNode || symbol instanceof Symbol.Literal;
  }

  private static boolean mayMatch(PatternEntry entry, String root) {
    if (Roots.of(entry.source()).equals(root)) {
      return true;
    }
    if (entry.source().symbol() instanceof ComplexPattern complex && !complex.roots().isEmpty()) {
      return complex.roots().stream().anyMatch(node -> Roots.of(node.opcode()).equals(root));
    }
    return !hasOpcode(entry);
  }

  /**
   * Takes over the order and the table of each root whose entries an edit has left as they were.
   */
  void inherit(Rivals earlier) {
    Target now = patterns.target();
    Target then = earlier.patterns.target();
    if (now.types() != then.types()
        || now.registers() != then.registers()
        || !now.records()
            .derivedFrom("Intrinsic")
            .equals(then.records().derivedFrom("Intrinsic"))) {
      return;
    }
    earlier.byRoot.forEach(
        (root, entries) -> {
          // Where leaves compete, only the defs' places tell their order among the others.
          if (ownAt(root).equals(earlier.ownAt(root))
              && entries.stream().allMatch(Rivals::hasOpcode)
              && leaves.stream().noneMatch(leaf -> mayMatch(leaf, root))) {
            byRoot.put(root, entries);
          }
        });
    earlier.tables.forEach(
        (root, table) -> {
          if (stillHas(root, earlier.entriesAt(root))) {
            tables.put(root, table);
          }
        });
    if (tables.values().stream().map(MatcherTable::patterns).distinct().count() > MOST_ANALYSES) {
      tables.clear();
    }
  }

  private List<PatternEntry> ownAt(String root) {
    return patterns.entriesByRoot().getOrDefault(root, List.of());
  }

  /** A node's opcode or intrinsic, as {@link Roots} names it. */
  String rootOf(Node node) {
    Intrinsic called =
        node.opcode().isIntrinsic()
            ? node.operands().stream()
                .filter(operand -> !operand.isChain())
                .findFirst()
                .filter(id -> id.integer().isPresent())
                .map(id -> patterns.target().intrinsicWithId(id.integer().getAsLong()))
                .orElse(null)
            : null;
    return called != null ? called.def().name() : Roots.of(node.opcode());
  }

  /** The entries that may match a node with some root, in the order in which they are tried. */
  List<PatternEntry> entriesAt(String root) {
    return byRoot.computeIfAbsent(root, this::order);
  }

  private List<PatternEntry> order(String root) {
    Set<Def> defs = new HashSet<>();
    ownAt(root).forEach(entry -> defs.add(entry.def()));
    leaves.stream().filter(leaf -> mayMatch(leaf, root)).forEach(leaf -> defs.add(leaf.def()));
    return patterns.tableEntriesOf(defs).stream().filter(entry -> mayMatch(entry, root)).toList();
  }

  /** Whether a root still has the entries that it had in an earlier analysis. */
  boolean stillHas(String root, List<PatternEntry> earlier) {
    return earlier.size() == entriesAt(root).size()
        && compared
            .computeIfAbsent(root, unseen -> new IdentityHashMap<>())
            .computeIfAbsent(earlier, entriesAt(root)::equals);
  }

  /** The entry of a root whose {@link EntryKey} has some content. */
  Optional<PatternEntry> find(String root, String content) {
    return Optional.ofNullable(byContent.computeIfAbsent(root, this::contentsAt).get(content));
  }

  private Map<String, PatternEntry> contentsAt(String root) {
    Map<String, PatternEntry> contents = new HashMap<>();
    for (PatternEntry entry : entriesAt(root)) {
      entry.views().forEach(view -> contents.putIfAbsent(EntryKey.contentOf(view, names), view));
    }
    return contents;
  }

  MatcherTable tableAt(String root) {
    return tables.computeIfAbsent(root, this::build);
  }

  private MatcherTable build(String root) {
    built++;
    return MatcherTable.of(entriesAt(root), patterns, monitor);
  }

  /** How many tables were built, and not taken over. */
  int built() {
    return built;
  }
}
