package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.EntryKey;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.dump.Dump;
import dev.tdlens.compiler.isel.run.dump.DumpedDags;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.trace.LoggedBlock;
import dev.tdlens.compiler.isel.run.trace.SelectionLog;
import dev.tdlens.compiler.record.StableNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Makes a {@link Recording} from logs of {@code llc}. Any number of threads may add logs. */
public final class Recorder {
  /**
   * How one function was compiled.
   *
   * @param attributes all else that may decide a predicate, such as its triple and its attributes
   * @param features as {@code -mattr} gives them, each with its sign
   */
  public record Options(String flags, String attributes, String cpu, List<String> features) {}

  /** One function of a log, before it is merged with the others. */
  public record Taken(
      String test,
      String name,
      Options options,
      Map<List<String>, Boolean> facts,
      List<BlockRecorder.Taken> blocks) {}

  private final MatcherTable table;
  private final CppFacts cpp;
  private final DumpedDags dags;

  public Recorder(MatcherTable table, CppFacts cpp) {
    this.table = table;
    this.cpp = cpp;
    dags = new DumpedDags(table.patterns().target());
  }

  /**
   * The functions of one log.
   *
   * @throws InputException if the log comes from another table
   */
  public List<Taken> read(String test, String text, Function<String, Options> optionsOf) {
    SelectionLog log = SelectionLog.resolve(text, table);
    if (log.hasStrays()) {
      throw new InputException(
          "its log does not fit this table, so llc was built from other sources or ran another target");
    }
    Map<String, List<LoggedBlock>> byFunction = new LinkedHashMap<>();
    for (LoggedBlock block : LoggedBlock.allIn(Dump.read(text), log)) {
      byFunction.computeIfAbsent(block.function(), name -> new ArrayList<>()).add(block);
    }
    List<Taken> functions = new ArrayList<>();
    byFunction.forEach(
        (name, blocks) -> {
          Options options = optionsOf.apply(name);
          BlockRecorder recorder = new BlockRecorder(table, cpp, dags, setting(options, List.of()));
          List<BlockRecorder.Taken> taken =
              blocks.stream()
                  .filter(
                      block -> block.turns().stream().anyMatch(turn -> !turn.matches().isEmpty()))
                  .map(recorder::take)
                  .toList();
          functions.add(new Taken(test, name, options, recorder.facts(), taken));
        });
    return functions;
  }

  private static Recording.Setting setting(Options options, List<Recording.Fact> facts) {
    return new Recording.Setting(options.flags, options.cpu, options.features, facts);
  }

  /** Merges functions. {@code placeOf} says where a pattern is written. */
  public Recording finish(List<Taken> functions, Function<PatternEntry, String> placeOf) {
    Map<Options, List<Taken>> alike = new LinkedHashMap<>();
    functions.forEach(
        each -> alike.computeIfAbsent(each.options, key -> new ArrayList<>()).add(each));
    Map<Options, Integer> numbers = new HashMap<>();
    List<Recording.Setting> settings = new ArrayList<>();
    Map<Options, Set<Recording.Fact>> shared = new HashMap<>();
    alike.forEach(
        (options, members) -> {
          Set<Recording.Fact> seen = new LinkedHashSet<>();
          members.forEach(each -> seen.addAll(factsOf(each)));
          List<Recording.Fact> agreed =
              seen.stream()
                  .filter(
                      fact -> !seen.contains(new Recording.Fact(fact.conditions(), !fact.held())))
                  .toList();
          numbers.put(options, settings.size());
          settings.add(setting(options, agreed));
          shared.put(options, Set.copyOf(agreed));
        });
    Map<PatternEntry, Integer> winners = new LinkedHashMap<>();
    List<Recording.Routine> routines = new ArrayList<>();
    for (Taken each : functions) {
      Set<Recording.Fact> common = Objects.requireNonNull(shared.get(each.options));
      routines.add(
          new Recording.Routine(
              each.test,
              each.name,
              Objects.requireNonNull(numbers.get(each.options)),
              factsOf(each).stream().filter(fact -> !common.contains(fact)).toList(),
              each.blocks.stream()
                  .map(
                      block ->
                          block.numbered(
                              entry -> winners.computeIfAbsent(entry, unseen -> winners.size())))
                  .toList()));
    }
    StableNames names = new StableNames();
    return new Recording(
        table.patterns().target().def().name(),
        functions.stream()
            .flatMap(each -> each.blocks.stream())
            .allMatch(BlockRecorder.Taken::foldsAsModelled),
        functions.stream()
            .flatMap(each -> each.blocks.stream())
            .flatMap(block -> block.byHand().stream())
            .distinct()
            .sorted()
            .toList(),
        settings,
        winners.keySet().stream()
            .map(
                entry ->
                    new Recording.Winner(
                        EntryKey.contentOf(entry, names), entry.toString(), placeOf.apply(entry)))
            .toList(),
        routines);
  }

  private static List<Recording.Fact> factsOf(Taken function) {
    return function.facts.entrySet().stream()
        .map(fact -> new Recording.Fact(fact.getKey(), fact.getValue()))
        .toList();
  }
}
