package dev.tdlens.compiler.isel.run.input;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Chooses values for the open constants of one tree, such as {@code simm12:$imm}. The first attempt
 * takes small, ordinary ones; later attempts take ones that narrower patterns are likely to refuse.
 */
public final class SampleConstants {
  /** How many different choices there are. */
  public static final int ATTEMPTS = 4;

  private static final List<Long> INTEGERS =
      LongStream.concat(
              LongStream.of(5, 6, 3, 7, 4, 2, 8, 12, 16, 24, 1, 0, -1, -5),
              LongStream.range(2, Long.SIZE)
                  .map(bits -> 1L << bits)
                  .flatMap(
                      p -> LongStream.of(p - 1, p, -p, p + 1, -p - 1, p + p / 2, p + p / 4 + 1)))
          .distinct()
          .boxed()
          .toList();
  private static final List<Double> REALS =
      List.of(1.5, 1.0, 0.0, -0.0, -1.0, 0.5, -0.5, 2.0, -2.0, 4.0, -4.0, 0.1);

  private final CppFacts cpp;
  private final CppChecks backend;
  private final int attempt;
  private final Map<String, Long> given;
  private final Set<Detail> taken = new HashSet<>();

  /** The given values are for some of the constants, by their names. */
  public SampleConstants(CppFacts cpp, CppChecks backend, int attempt, Map<String, Long> given) {
    this.cpp = cpp;
    this.backend = backend;
    this.attempt = attempt;
    this.given = given;
  }

  /** A value that no predicate is known to refuse, and if possible one not yet used in the tree. */
  Detail choose(Opcode opcode, ValueType type, PatternNode node) {
    String name = node.name();
    Long fixed = name == null ? null : given.get(name);
    if (fixed != null) {
      return Detail.Constant.of(fixed, type);
    }
    List<PredicateCall> predicates = node.predicates();
    Stream<Detail> accepted =
        candidates(type, predicates).distinct().filter(c -> accepts(predicates, opcode, type, c));
    List<Detail> options = (attempt == 0 ? accepted.limit(taken.size() + 1L) : accepted).toList();
    List<Detail> fresh = options.stream().filter(option -> !taken.contains(option)).toList();
    List<Detail> pool = fresh.isEmpty() ? options : fresh;
    Detail chosen =
        pool.isEmpty()
            ? candidates(type, List.of()).findFirst().orElseThrow()
            : pool.get(attempt == 0 ? 0 : (pool.size() - 1) / attempt);
    taken.add(chosen);
    return chosen;
  }

  private Stream<Detail> candidates(ValueType type, List<PredicateCall> predicates) {
    if (type.isFloatingPoint()) {
      return REALS.stream().map(Detail.FpConstant::new);
    }
    Stream<Long> solved =
        predicates.stream()
            .flatMap(
                call ->
                    cpp.fragments().accepted(call.predicate().def(), type).likelyExample().stream()
                        .boxed());
    return Stream.concat(INTEGERS.stream(), solved).map(value -> Detail.Constant.of(value, type));
  }

  /** Whether no predicate is known to refuse a leaf that has one use. */
  boolean accepts(List<PredicateCall> predicates, Opcode opcode, ValueType type, Detail value) {
    Edge probe = new Dag(backend.target()).leaf(opcode, type, value);
    probe.node().dag().add(Isd.FREEZE, type, probe);
    return predicates.stream()
        .map(call -> backend.subtarget().test(call.predicate().def(), probe))
        .noneMatch(Optional.of(false)::equals);
  }
}
