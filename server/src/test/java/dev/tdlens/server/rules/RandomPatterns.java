package dev.tdlens.server.rules;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws patterns and DAGs from a vocabulary so small that they often compete. */
final class RandomPatterns {
  static final String PRELUDE =
      """
      def NoFPU : Predicate<"!Subtarget->hasFPU()">;
      def negative : ImmLeaf<i32, [{ return Imm < 0; }]>;
      def natural : ImmLeaf<i32, [{ return Imm >= 0; }]>;
      def even : ImmLeaf<i32, [{ return (Imm & 1) == 0; }]>;
      def opaque : ImmLeaf<i32, [{ return isLucky(Imm); }]>;
      let hasSideEffects = false, mayLoad = true in
      def ANY : Inst<(outs GPR:$d), (ins i32imm:$n, variable_ops), "any $d, $n">;
      """;

  private static final List<String> OPERATORS = List.of("sub", "and", "xor");
  private static final List<String> RANGES =
      List.of("(i32 imm)", "simm8", "uimm4", "negative", "natural", "even", "opaque");
  private static final List<String> CONSTANTS = List.of("-200", "-1", "1", "2", "6", "7", "300");
  private static final List<String> PREDICATES =
      List.of("", "", "", "HasMul", "HasDSP", "HasFPU", "NoFPU", "HasMul, NoFPU");

  private final Random random;

  RandomPatterns(long seed) {
    random = new Random(seed);
  }

  String pattern() {
    Set<String> names = new TreeSet<>();
    String source = operation(2, () -> leaf(names));
    String operands = names.stream().map(name -> ", " + name).collect(Collectors.joining());
    return "let AddedComplexity = %d in def : Pat<(i32 %s), (ANY %d%s)>, Requires<[%s]>;\n"
        .formatted(5 * random.nextInt(3), source, random.nextInt(2), operands, pick(PREDICATES));
  }

  String dag() {
    return "(i32 "
        + operation(
            2, () -> random.nextBoolean() ? "i32:" + name() : "(i32 " + pick(CONSTANTS) + ")")
        + ")";
  }

  List<String> features() {
    return Stream.of("mul", "dsp", "fpu").filter(feature -> random.nextBoolean()).toList();
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  /** The left operand is no constant, as in a DAG that has been combined. */
  private String operation(int depth, Supplier<String> leaf) {
    String left;
    do {
      left = operand(depth, leaf);
    } while (!left.contains("$"));
    return "(" + pick(OPERATORS) + " " + left + ", " + operand(depth, leaf) + ")";
  }

  private String operand(int depth, Supplier<String> leaf) {
    int roll = random.nextInt(10);
    if (depth > 1 && roll == 0) {
      return operation(depth - 1, leaf);
    }
    String plain = leaf.get();
    return roll == 1 && plain.contains("$") ? "(i32 (load " + plain + "))" : plain;
  }

  private String leaf(Set<String> names) {
    int roll = random.nextInt(4);
    if (roll >= 2) {
      return pick(roll == 2 ? RANGES : CONSTANTS);
    }
    String name = name();
    names.add(name);
    return "GPR:" + name;
  }

  private String name() {
    return pick(List.of("$a", "$b", "$c"));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
