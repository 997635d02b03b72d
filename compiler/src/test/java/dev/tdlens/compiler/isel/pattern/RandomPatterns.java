package dev.tdlens.compiler.isel.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes up patterns for the fixture's target. Most are wrong in some way. */
final class RandomPatterns {
  /** What the patterns use beyond the fixture. */
  static final String PREAMBLE =
      """
      def Long : HwMode<[HasA]>;
      def word : ValueTypeByHwMode<[DefaultMode, Long], [i32, i64]>;
      def either : PatFrags<(ops node:$x), [(bswap node:$x), (abs node:$x)]>;
      let PredicateCodeUsesOperands = 1 in
      def cheap : PatFrag<(ops node:$x, node:$y), (add node:$x, node:$y), [{ return true; }]>;
      def pointer : SDNode<"T::POINTER", SDTypeProfile<1, 1, [SDTCisPtrTy<0>]>>;
      """;

  private static final List<String> UNARY =
      List.of("abs", "not", "either", "zext", "trunc", "bitconvert", "fneg", "pointer", "ctpop");
  private static final List<String> BINARY =
      List.of("add", "add", "and", "sub", "shl", "mulhs", "fadd", "setlt", "extractelt");
  private static final List<String> INPUTS =
      List.of("GPR", "GPR", "GPR", "GPR", "WIDE", "FPR", "VEC", "word", "i32", "imm", "small");
  private static final List<String> TYPES = List.of("i32", "i32", "i64", "word", "f32", "v4i32");

  private final Random random;
  private final List<String> names = new ArrayList<>();

  RandomPatterns(long seed) {
    random = new Random(seed);
  }

  String next() {
    names.clear();
    String source =
        random.nextInt(8) == 0 ? "(cheap " + input() + ", " + input() + ")" : operator(3);
    String result = "(ANY " + String.join(", ", names) + ")";
    if (names.size() <= 3 && !names.isEmpty() && random.nextBoolean()) {
      String instruction = List.of("ONE", "TWO", "THREE").get(names.size() - 1);
      result = "(" + instruction + " " + String.join(", ", names) + ")";
    }
    String predicates = pick(List.of("", "", ", Requires<[HasB]>"));
    return "def : Pat<" + source + ", " + result + ">" + predicates + ";\n";
  }

  private String operator(int depth) {
    String tree =
        random.nextInt(3) == 0
            ? "(" + pick(UNARY) + " " + operand(depth) + ")"
            : "(" + pick(BINARY) + " " + operand(depth) + ", " + operand(depth) + ")";
    return random.nextInt(4) == 0 ? "(" + pick(TYPES) + " " + tree + ")" : tree;
  }

  private String operand(int depth) {
    if (depth > 1 && random.nextInt(3) == 0) {
      return operator(depth - 1);
    }
    return random.nextInt(6) == 0 ? pick(List.of("1", "-1", "(i32 255)")) : input();
  }

  private String input() {
    if (!names.isEmpty() && random.nextInt(8) == 0) {
      return "GPR:" + pick(names);
    }
    names.add("$v" + names.size());
    return pick(INPUTS) + ":" + names.get(names.size() - 1);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
