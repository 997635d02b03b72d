package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.eval.memo.CellTable;
import dev.tdlens.compiler.eval.memo.Journal;
import dev.tdlens.compiler.eval.memo.Memo;
import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.eval.term.Instance;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The global namespaces. Their cells outlive a revision, because memos point at them. */
public final class Globals {
  public final CellTable<String, Def> defs;

  /** What top-level {@code defvar} and {@code defset} declare. */
  public final CellTable<String, Value> variables;

  public final CellTable<String, ClassDef> classes;
  public final CellTable<String, Multiclass> multiclasses;
  public final CellTable<String, Type> aliases;
  final CellTable<Instance, Def> instances;

  private final Journal journal;
  private final List<CellTable<?, ?>> tables;

  Globals(Journal journal) {
    this.journal = journal;
    defs = new CellTable<>(journal);
    variables = new CellTable<>(journal);
    classes = new CellTable<>(journal);
    multiclasses = new CellTable<>(journal);
    aliases = new CellTable<>(journal);
    instances = new CellTable<>(journal);
    tables = List.of(defs, variables, classes, multiclasses, aliases, instances);
  }

  /** The same cells, for a fork of the original's journal. */
  Globals(Globals original, Journal journal) {
    this.journal = journal;
    defs = new CellTable<>(original.defs, journal);
    variables = new CellTable<>(original.variables, journal);
    classes = new CellTable<>(original.classes, journal);
    multiclasses = new CellTable<>(original.multiclasses, journal);
    aliases = new CellTable<>(original.aliases, journal);
    instances = new CellTable<>(original.instances, journal);
    tables = List.of(defs, variables, classes, multiclasses, aliases, instances);
  }

  private List<CellTable<String, ?>> byName() {
    return List.of(defs, variables, classes, multiclasses, aliases);
  }

  void tellOfNewNames(Consumer<String> listener) {
    byName().forEach(table -> table.tellOfNewKeys(listener));
  }

  /** The name that each cell of a namespace stands for. */
  public Map<Integer, String> namesBySlot() {
    Map<Integer, String> names = new HashMap<>();
    byName().forEach(table -> table.forEachSlot((name, slot) -> names.put(slot, name)));
    return names;
  }

  /** The names that a namespace has now, in no order. */
  public List<String> namesIn(Problem.Namespace namespace) {
    return switch (namespace) {
      case CLASS -> classes.presentKeys();
      case MULTICLASS -> multiclasses.presentKeys();
      case VALUE -> {
        List<String> names = new ArrayList<>(defs.presentKeys());
        names.addAll(variables.presentKeys());
        yield names;
      }
    };
  }

  /** The classes of the defs that a class or multiclass of this name makes. */
  public Set<String> classesMadeBy(String name) {
    Set<String> made = new HashSet<>();
    ClassDef asClass = classes.peek(name);
    if (asClass != null) {
      made.add(name);
      made.addAll(asClass.body().superclasses());
    }
    Multiclass asMulticlass = multiclasses.peek(name);
    if (asMulticlass != null) {
      asMulticlass
          .entries()
          .forEach(entry -> entry.forEachDraft(draft -> made.addAll(draft.superclasses())));
    }
    return made;
  }

  /** Drops the cells that none of the live memos mentions, once enough may have gathered. */
  public void sweep(Stream<Memo> live) {
    if (journal.sweep(live)) {
      tables.forEach(CellTable::sweep);
    }
  }
}
