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

/**
 * Decides which variants get in, and sorts all entries. LLVM breaks ties by an ID: a pattern as
 * written has its def's, and each copy gets a fresh one as it is made. Entries are dealt to their
 * priorities in that order, so no comparison of entries is needed.
 */
final class Ordering {
  final List<DroppedPattern> dropped = new ArrayList<>();
  final Set<Form> refusedVariants = new HashSet<>();
  final List<PatternEntry> entries;

  private final Map<Priority, List<PatternEntry>> byPriority = new HashMap<>();

  /**
   * Orders the entries of some defs, which are given twice.
   *
   * @param asRead the instructions in ID order, and then the patterns in name order
   */
  Ordering(List<CompiledDef> byId, List<CompiledDef> asRead) {
    int forms = 0;
    for (CompiledDef compiled : byId) {
      forms += compiled.written().size() + compiled.variants().size();
    }
    FormIndex index = new FormIndex(forms);
    for (CompiledDef compiled : byId) {
      addWritten(compiled, index);
    }
    List<Form> variants = new ArrayList<>();
    for (CompiledDef compiled : asRead) {
      admitVariants(compiled, index, variants);
    }
    deal(variants, false);
    for (CompiledDef compiled : asRead) {
      deal(compiled.written(), true);
    }
    deal(variants, true);
    List<PatternEntry> all = new ArrayList<>(forms);
    new TreeMap<>(byPriority).values().forEach(all::addAll);
    entries = Collections.unmodifiableList(all);
  }

  private void addWritten(CompiledDef compiled, FormIndex index) {
    if (!compiled.dropped().isEmpty()) {
      dropped.addAll(compiled.dropped());
    }
    for (int i = 0; i < compiled.written().size(); i++) {
      Form form = compiled.written().get(i);
      Form twin = index.duplicateOf(form);
      if (twin != null) {
        drop(form, Reason.DUPLICATE, twin);
      }
      index.add(form);
    }
    deal(compiled.written(), false);
  }

  private void admitVariants(CompiledDef compiled, FormIndex index, List<Form> admitted) {
    for (int i = 0; i < compiled.variants().size(); i++) {
      Form variant = compiled.variants().get(i);
      Form twin = index.sameSource(variant);
      if (twin == null) {
        index.add(variant);
        admitted.add(variant);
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
      Form form = forms.get(i);
      for (int j = 0; form.byMode == modeCopies && j < form.entries.size(); j++) {
        PatternEntry entry = form.entries.get(j);
        byPriority.computeIfAbsent(entry.priority(), key -> new ArrayList<>()).add(entry);
      }
    }
  }
}
