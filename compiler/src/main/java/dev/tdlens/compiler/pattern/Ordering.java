package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.pattern.DroppedPattern.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides which variants get in, and sorts all entries. LLVM breaks ties by an ID: a pattern as
 * written has its def's, and each copy gets a fresh one as it is made. Entries are dealt to their
 * priorities in that order, so they are never compared.
 */
final class Ordering {
  final List<DroppedPattern> dropped = new ArrayList<>();
  final Set<Form> refusedVariants = new HashSet<>();
  final List<PatternEntry> entries;

  private final FormIndex bySource;
  private final FormIndex byRewrite;
  private final List<Form> admittedVariants = new ArrayList<>();
  private final Map<Priority, List<PatternEntry>> byPriority = new HashMap<>();
  private @Nullable Priority lastPriority;
  private List<PatternEntry> lastPile = new ArrayList<>();

  /** Orders the entries of some defs, which are given in both {@link ReadingOrder orders}. */
  Ordering(List<CompiledDef> byId, List<CompiledDef> asRead) {
    int forms = 0;
    for (CompiledDef compiled : byId) {
      forms += compiled.written().size() + compiled.variants().size();
    }
    bySource = new FormIndex(forms);
    byRewrite = new FormIndex(forms);
    byId.forEach(this::addWritten);
    asRead.forEach(this::admitVariants);
    deal(admittedVariants, false);
    asRead.forEach(compiled -> deal(compiled.written(), true));
    deal(admittedVariants, true);
    List<PatternEntry> all = new ArrayList<>(forms);
    new TreeMap<>(byPriority).values().forEach(all::addAll);
    entries = Collections.unmodifiableList(all);
  }

  private void addWritten(CompiledDef compiled) {
    if (!compiled.dropped().isEmpty()) {
      dropped.addAll(compiled.dropped());
    }
    for (int i = 0; i < compiled.written().size(); i++) {
      Form form = compiled.written().get(i);
      bySource.add(form, form.sourceHash);
      Form twin = byRewrite.findOrAdd(form, form.rewriteHash, (old, it) -> it.duplicates(old));
      if (twin != null) {
        drop(form, Reason.DUPLICATE, twin);
      }
    }
    deal(compiled.written(), false);
  }

  private void admitVariants(CompiledDef compiled) {
    for (int i = 0; i < compiled.variants().size(); i++) {
      Form variant = compiled.variants().get(i);
      Form twin = bySource.findOrAdd(variant, variant.sourceHash, Form::makesNeedless);
      if (twin == null) {
        admittedVariants.add(variant);
      } else {
        refusedVariants.add(variant);
        if (!twin.origin.def().equals(compiled.def())) {
          drop(variant, Reason.VARIANT_EXISTS, twin);
        }
      }
    }
  }

  private void drop(Form form, Reason reason, Form twin) {
    PatternEntry.Origin origin = form.origin;
    dropped.add(
        new DroppedPattern(
            origin.def(), origin.span(), reason, form.source, form.source, twin.origin.def()));
  }

  private void deal(List<Form> forms, boolean modeCopies) {
    for (int i = 0; i < forms.size(); i++) {
      if (forms.get(i).byMode == modeCopies) {
        for (PatternEntry entry : forms.get(i).entries) {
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
}
