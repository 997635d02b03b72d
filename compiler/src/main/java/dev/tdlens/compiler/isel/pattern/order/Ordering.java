package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import dev.tdlens.compiler.isel.pattern.expand.Form;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.Priority;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which variants get in, and sorts the entries. LLVM breaks ties by an ID: a pattern as
 * written has its def's, and each copy gets a fresh one as it is made. Entries are dealt to their
 * priorities in that order, so they are never compared.
 */
public record Ordering(List<PatternEntry> entries, Set<Form> refusedVariants) {
  /** Orders some forms of some defs. Forms with the same source are all wanted, or none is. */
  public static Ordering of(
      Collection<CompiledDef> defs, ReadingOrder order, Predicate<Form> wanted) {
    return of(defs, order, wanted, form -> form.entries);
  }

  /** Orders the entries that the matcher table has for some defs. */
  public static Ordering ofTable(Collection<CompiledDef> defs, ReadingOrder order) {
    return of(defs, order, form -> true, form -> form.inTable);
  }

  private static Ordering of(
      Collection<CompiledDef> defs,
      ReadingOrder order,
      Predicate<Form> wanted,
      Function<Form, PatternEntry[]> entriesOf) {
    List<CompiledDef> byId = order.byId(defs);
    List<Form> written = new ArrayList<>(byId.size());
    List<CompiledDef> copied = new ArrayList<>();
    for (CompiledDef compiled : byId) {
      collect(compiled.written(), wanted, written);
      if (compiled.hasCopies()) {
        copied.add(compiled);
      }
    }
    List<Form> writtenAsRead = new ArrayList<>();
    List<Form> variants = new ArrayList<>();
    for (CompiledDef compiled : order.asRead(copied)) {
      collect(compiled.written(), wanted, writtenAsRead);
      collect(compiled.variants(), wanted, variants);
    }
    Set<Form> refused = needless(variants, written);
    variants.removeAll(refused);

    Piles piles = new Piles(entriesOf);
    piles.deal(written, /* modeCopies= */ false);
    piles.deal(variants, /* modeCopies= */ false);
    piles.deal(writtenAsRead, /* modeCopies= */ true);
    piles.deal(variants, /* modeCopies= */ true);
    return new Ordering(piles.gather(), refused);
  }

  private static void collect(List<Form> forms, Predicate<Form> wanted, List<Form> into) {
    for (int i = 0; i < forms.size(); i++) {
      if (wanted.test(forms.get(i))) {
        into.add(forms.get(i));
      }
    }
  }

  /** The variants whose source some written form, or an earlier variant, has already. */
  private static Set<Form> needless(List<Form> variants, List<Form> written) {
    if (variants.isEmpty()) {
      return Set.of();
    }
    FormIndex index = new FormIndex(written.size() + variants.size());
    written.forEach(index::add);
    Set<Form> refused = new HashSet<>();
    for (Form variant : variants) {
      if (index.makesNeedless(variant)) {
        refused.add(variant);
      } else {
        index.add(variant);
      }
    }
    return refused;
  }

  private static final class Piles {
    private final Function<Form, PatternEntry[]> entriesOf;
    private final Map<Priority, List<PatternEntry>> byPriority = new HashMap<>();
    private @Nullable Priority lastPriority;
    private List<PatternEntry> lastPile = new ArrayList<>();

    Piles(Function<Form, PatternEntry[]> entriesOf) {
      this.entriesOf = entriesOf;
    }

    void deal(List<Form> forms, boolean modeCopies) {
      for (Form form : forms) {
        if (form.byMode == modeCopies) {
          for (PatternEntry entry : entriesOf.apply(form)) {
            pileOf(entry.priority()).add(entry);
          }
        }
      }
    }

    private List<PatternEntry> pileOf(Priority priority) {
      if (!priority.equals(lastPriority)) {
        lastPriority = priority;
        lastPile = byPriority.computeIfAbsent(priority, key -> new ArrayList<>());
      }
      return lastPile;
    }

    List<PatternEntry> gather() {
      List<PatternEntry> all = new ArrayList<>();
      new TreeMap<>(byPriority).values().forEach(all::addAll);
      return Collections.unmodifiableList(all);
    }
  }
}
