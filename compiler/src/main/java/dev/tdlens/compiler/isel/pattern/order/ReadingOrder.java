package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** The two orders in which LLVM goes through the instructions and patterns of one evaluation. */
public final class ReadingOrder {
  private final Records records;
  private final Comparator<Def> byName;

  public ReadingOrder(Records records) {
    this.records = records;
    byName = records.byNumericName();
  }

  List<CompiledDef> byId(Collection<CompiledDef> defs) {
    List<CompiledDef> sorted = new ArrayList<>(defs);
    sorted.sort(this::compareIds);
    return sorted;
  }

  /** The instructions by ID, and then the patterns by name. */
  List<CompiledDef> asRead(Collection<CompiledDef> defs) {
    List<CompiledDef> sorted = new ArrayList<>(defs);
    sorted.sort(this::compareAsRead);
    return sorted;
  }

  /** One def may be both an instruction and a pattern. */
  private int compareIds(CompiledDef a, CompiledDef b) {
    int order = Integer.compare(records.idOf(a.def()), records.idOf(b.def()));
    return order != 0 ? order : a.group().compareTo(b.group());
  }

  private int compareAsRead(CompiledDef a, CompiledDef b) {
    if (a.group() != b.group()) {
      return a.group().compareTo(b.group());
    }
    return a.group() == DefGroup.PATTERNS ? byName.compare(a.def(), b.def()) : compareIds(a, b);
  }
}
