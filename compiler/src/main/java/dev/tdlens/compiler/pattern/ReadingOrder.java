package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The two orders in which LLVM goes through instructions and patterns. */
final class ReadingOrder {
  private ReadingOrder() {}

  static List<CompiledDef> byId(
      DefCache.Snapshot instructions, DefCache.Snapshot patterns, Records records) {
    List<CompiledDef> all = new ArrayList<>(instructions.all());
    all.addAll(patterns.all());
    all.sort(Comparator.comparingInt(compiled -> records.idOf(compiled.def())));
    return all;
  }

  /** The instructions by ID, and then the patterns by name. Most of those have only a number. */
  static List<CompiledDef> asRead(
      DefCache.Snapshot instructions, DefCache.Snapshot patterns, Records records) {
    List<CompiledDef> named = new ArrayList<>();
    long[] keys = new long[patterns.all().size()];
    int count = 0;
    for (int i = 0; i < keys.length; i++) {
      Def def = patterns.all().get(i).def();
      if (def.isAnonymous()) {
        keys[count++] = (long) records.numberOf(def) << Integer.SIZE | i;
      } else {
        named.add(patterns.all().get(i));
      }
    }
    Arrays.sort(keys, 0, count);
    List<CompiledDef> numbered = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      numbered.add(patterns.all().get((int) keys[i]));
    }
    List<CompiledDef> all = new ArrayList<>(instructions.all());
    merge(named, numbered, Comparator.comparing(CompiledDef::def, records.byNumericName()), all);
    return all;
  }

  private static void merge(
      List<CompiledDef> few,
      List<CompiledDef> sorted,
      Comparator<CompiledDef> order,
      List<CompiledDef> all) {
    few.sort(order);
    List<CompiledDef> rest = sorted;
    for (CompiledDef next : few) {
      if (!rest.isEmpty() && order.compare(rest.get(0), next) < 0) {
        int before = Math.abs(Collections.binarySearch(rest, next, order) + 1);
        all.addAll(rest.subList(0, before));
        rest = sorted.subList(sorted.size() - rest.size() + before, sorted.size());
      }
      all.add(next);
    }
    all.addAll(rest);
  }
}
