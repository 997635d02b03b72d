package dev.tdlens.compiler.isel.diff;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.isel.run.Sample;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a change to a description really did. Moved text, renamed operands and renumbered anonymous
 * records are no change.
 *
 * @param others the named records that are neither instructions nor patterns
 * @param takeovers one for each pair of patterns for which a sample shows it
 */
public record DescriptionDiff(
    List<Alteration> instructions,
    List<Alteration> patterns,
    List<Alteration> others,
    List<Takeover> takeovers) {
  /** One version. Its runner needs the matcher table, and is asked for only if patterns differ. */
  public record Version(PatternSet patterns, Supplier<Runner> runner) {}

  public static DescriptionDiff between(Version before, Version after) {
    PatternMeanings meanings = new PatternMeanings();
    Map<String, List<PatternEntry>> old = before.patterns.entriesByRoot();
    Map<String, List<PatternEntry>> now = after.patterns.entriesByRoot();
    List<String> roots =
        Stream.concat(old.keySet().stream(), now.keySet().stream())
            .distinct()
            .filter(
                root ->
                    differ(
                        old.getOrDefault(root, List.of()),
                        now.getOrDefault(root, List.of()),
                        meanings))
            .toList();
    List<Def> oldDefs = defsAt(roots, before.patterns);
    List<Def> newDefs = defsAt(roots, after.patterns);
    return new DescriptionDiff(
        RecordDiff.between(before.patterns, after.patterns, def -> def.isA("Instruction")),
        Alteration.between(
            items(oldDefs, before.patterns, meanings),
            items(newDefs, after.patterns, meanings),
            List.of(
                Alteration.Item::fields,
                item -> List.of(part(item, "source"), part(item, "result")),
                item -> part(item, "source"),
                item -> part(item, "result"))),
        RecordDiff.between(
            before.patterns, after.patterns, def -> !def.isA("Instruction") && !def.isA("Pattern")),
        roots.isEmpty()
            ? List.of()
            : takeovers(before.runner.get(), oldDefs, after.runner.get(), newDefs, meanings));
  }

  public boolean isEmpty() {
    return instructions.isEmpty() && patterns.isEmpty() && others.isEmpty() && takeovers.isEmpty();
  }

  private static String part(Alteration.Item item, String name) {
    return item.fields().getOrDefault(name, "");
  }

  /** The code of a predicate counts, although it is a field of another record. */
  private static boolean differ(
      List<PatternEntry> old, List<PatternEntry> now, PatternMeanings meanings) {
    Function<PatternEntry, Object> all =
        entry -> List.of(meanings.of(entry), entry.addedComplexity(), codeOf(entry));
    return !old.equals(now)
        && !old.stream().map(all).toList().equals(now.stream().map(all).toList());
  }

  private static List<String> codeOf(PatternEntry entry) {
    List<String> code = new ArrayList<>();
    entry.predicates().forEach(predicate -> code.add(predicate.string("CondString")));
    for (Deque<PatternNode> pending = new ArrayDeque<>(List.of(entry.source()));
        !pending.isEmpty(); ) {
      PatternNode node = pending.pop();
      node.predicates().forEach(call -> code.add(call.predicate().codeKey()));
      pending.addAll(node.children());
    }
    return code;
  }

  private static List<Def> defsAt(List<String> roots, PatternSet patterns) {
    return roots.stream()
        .flatMap(root -> patterns.entriesByRoot().getOrDefault(root, List.of()).stream())
        .map(PatternEntry::def)
        .distinct()
        .sorted(Comparator.comparingInt(patterns.target().records()::idOf))
        .toList();
  }

  /** An instruction's own pattern is one of its fields. */
  private static List<Alteration.Item> items(
      List<Def> defs, PatternSet patterns, PatternMeanings meanings) {
    return defs.stream()
        .filter(def -> def.isA("Pattern"))
        .map(def -> patterns.entriesOf(def).get(0))
        .map(
            entry ->
                new Alteration.Item(entry.toString(), entry.def().span(), meanings.partsOf(entry)))
        .toList();
  }

  /** Runs the sample of each pattern of either version on both. */
  private static List<Takeover> takeovers(
      Runner old, List<Def> oldDefs, Runner now, List<Def> newDefs, PatternMeanings meanings) {
    Set<Diagnostic.Evidence> samples = new LinkedHashSet<>();
    Stream.concat(newDefs.stream().map(now::sample), oldDefs.stream().map(old::sample))
        .forEach(
            sample -> {
              if (sample instanceof Sample.Found found) {
                samples.add(found.input());
              }
            });
    Map<List<?>, Takeover> byPair = new LinkedHashMap<>();
    for (Diagnostic.Evidence input : samples) {
      try {
        Optional<PatternEntry> before = old.winnerAtRoot(Request.of(input));
        Optional<PatternEntry> after = now.winnerAtRoot(Request.of(input));
        Function<PatternEntry, Object> gist =
            entry -> meanings.of(entry).replaceFirst(" if .*", "");
        if (!before.map(gist).equals(after.map(gist))) {
          byPair.putIfAbsent(
              List.of(before.map(PatternEntry::def), after.map(PatternEntry::def)),
              new Takeover(before.orElse(null), after.orElse(null), input));
        }
      } catch (InputException unwritable) {
        // The sample names a node, a fragment or a feature that only one version has.
      }
    }
    return List.copyOf(byPair.values());
  }
}
