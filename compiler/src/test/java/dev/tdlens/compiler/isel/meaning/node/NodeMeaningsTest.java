package dev.tdlens.compiler.isel.meaning.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tdlens.compiler.logic.circuit.Circuit;
import dev.tdlens.compiler.logic.circuit.FloatFormat;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Valuation;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the meanings of LLVM's nodes against what {@code lli} makes of the same operation in IR.
 */
class NodeMeaningsTest {
  /**
   * Nodes, then the IR that computes them in {@code %r} from {@code %a}, {@code %b} and {@code %c}.
   * {@code T} is the type, and {@code W} an integer twice as wide, whose first half has {@code N}
   * bits.
   */
  private static final String ON_INTEGERS =
      """
      ADD PTRADD ADDC UADDO SADDO: add T %a, %b
      SUB SUBC USUBO SSUBO: sub T %a, %b
      MUL: mul T %a, %b
      AND: and T %a, %b
      OR: or T %a, %b
      XOR: xor T %a, %b
      SHL: shl T %a, %b
      SRL: lshr T %a, %b
      SRA: ashr T %a, %b
      UDIV: udiv T %a, %b
      SDIV: sdiv T %a, %b
      UREM: urem T %a, %b
      SREM: srem T %a, %b
      ROTL: call T @llvm.fshl(T %a, T %a, T %b)
      ROTR: call T @llvm.fshr(T %a, T %a, T %b)
      FSHL: call T @llvm.fshl(T %a, T %b, T %c)
      FSHR: call T @llvm.fshr(T %a, T %b, T %c)
      SMIN: call T @llvm.smin(T %a, T %b)
      SMAX: call T @llvm.smax(T %a, T %b)
      UMIN: call T @llvm.umin(T %a, T %b)
      UMAX: call T @llvm.umax(T %a, T %b)
      SADDSAT: call T @llvm.sadd.sat(T %a, T %b)
      UADDSAT: call T @llvm.uadd.sat(T %a, T %b)
      SSUBSAT: call T @llvm.ssub.sat(T %a, T %b)
      USUBSAT: call T @llvm.usub.sat(T %a, T %b)
      ABS: call T @llvm.abs(T %a, i1 false)
      BSWAP: call T @llvm.bswap(T %a)
      BITREVERSE: call T @llvm.bitreverse(T %a)
      CTPOP: call T @llvm.ctpop(T %a)
      CTLZ CTLZ_ZERO_UNDEF: call T @llvm.ctlz(T %a, i1 false)
      CTTZ CTTZ_ZERO_UNDEF: call T @llvm.cttz(T %a, i1 false)
      MULHU: %p = mul W %ua, %ub; %h = lshr W %p, N; trunc W %h to T
      MULHS: %p = mul W %sa, %sb; %h = lshr W %p, N; trunc W %h to T
      ABDU: %p = sub W %ua, %ub; %h = call W @llvm.abs(W %p, i1 false); trunc W %h to T
      ABDS: %p = sub W %sa, %sb; %h = call W @llvm.abs(W %p, i1 false); trunc W %h to T
      AVGFLOORU: %p = add W %ua, %ub; %h = ashr W %p, 1; trunc W %h to T
      AVGFLOORS: %p = add W %sa, %sb; %h = ashr W %p, 1; trunc W %h to T
      AVGCEILU: %p = add W %ua, %ub; %q = add W %p, 1; %h = ashr W %q, 1; trunc W %h to T
      AVGCEILS: %p = add W %sa, %sb; %q = add W %p, 1; %h = ashr W %q, 1; trunc W %h to T
      """;

  private static final String ON_FLOATS =
      """
      FNEG: fneg T %a
      FADD: fadd T %a, %b
      FSUB: fsub T %a, %b
      FMUL: fmul T %a, %b
      FDIV: fdiv T %a, %b
      FMA: call T @llvm.fma(T %a, T %b, T %c)
      FABS: call T @llvm.fabs(T %a)
      FCOPYSIGN: call T @llvm.copysign(T %a, T %b)
      FSQRT: call T @llvm.sqrt(T %a)
      FFLOOR: call T @llvm.floor(T %a)
      FCEIL: call T @llvm.ceil(T %a)
      FTRUNC: call T @llvm.trunc(T %a)
      FROUNDEVEN: call T @llvm.roundeven(T %a)
      FRINT: call T @llvm.rint(T %a)
      FNEARBYINT: call T @llvm.nearbyint(T %a)
      FMINNUM FMINNUM_IEEE: call T @llvm.minnum(T %a, T %b)
      FMAXNUM FMAXNUM_IEEE: call T @llvm.maxnum(T %a, T %b)
      FMINIMUM FMINIMUMNUM: call T @llvm.minimum(T %a, T %b)
      FMAXIMUM FMAXIMUMNUM: call T @llvm.maximum(T %a, T %b)
      """;

  private static final String CONVERSIONS =
      """
      TRUNCATE trunc i64 i16
      ZERO_EXTEND zext i16 i64
      SIGN_EXTEND sext i16 i64
      FP_EXTEND fpext half double
      FP_ROUND fptrunc double float
      FP_ROUND fptrunc float half
      SINT_TO_FP sitofp i64 float
      UINT_TO_FP uitofp i64 float
      UINT_TO_FP uitofp i64 double
      FP_TO_SINT fptosi double i32
      FP_TO_UINT fptoui float i64
      """;

  private static final Map<String, Integer> FLOATS = Map.of("half", 16, "float", 32, "double", 64);
  private static final double[] REALS = {
    0, -0.0, 1, -1.5, 2.5, 1e19, 1 / 0.0, -1 / 0.0, Double.NaN
  };
  private static final int SAMPLES = 40;

  private final Map<Opcode, LaneOperation> table = new HashMap<>();
  private final SplittableRandom random = new SplittableRandom(7);
  private final StringBuilder functions = new StringBuilder();
  private final StringBuilder calls = new StringBuilder();
  private final List<String> questions = new ArrayList<>();
  private final List<String> answers = new ArrayList<>();
  private final Set<Opcode> tested = new HashSet<>();

  @Test
  void whatIsKnownOfANodeIsWhatLlvmComputes(@TempDir Path folder) throws IOException {
    RealLlvm llvm = RealLlvm.require();
    assumeTrue(Files.isExecutable(llvm.bin().resolve("lli")), "This test needs lli.");
    assumeTrue(llvm.release().major() >= 21, "This test needs IR without declared intrinsics.");
    table.putAll(IntegerNodes.ALL);
    table.putAll(FloatNodes.ALL);
    addAll(ON_INTEGERS, List.of("i16", "i64"));
    addAll(ON_FLOATS, List.of("float", "double"));
    CONVERSIONS
        .lines()
        .map(line -> line.split(" ", -1))
        .forEach(it -> add(it[0], it[1] + " T %a to " + it[3], it[2], it[3]));
    addComparisons("icmp", "i32", "eq:EQ ne:NE slt:LT sle:LE sgt:GT sge:GE ult ule ugt uge");
    addComparisons(
        "fcmp",
        "float",
        "oeq one olt ole ogt oge ueq une ult ule ugt uge ord:O uno:UO olt:LT une:NE");
    tested.add(Opcode.generic("ANY_EXTEND"));
    assertThat(tested).containsAll(table.keySet());

    String program =
        """
        @format = constant [6 x i8] c"%%llx\\0A\\00"
        declare i32 @printf(ptr, ...)
        %s
        define i32 @main() {
        %s  ret i32 0
        }
        """
            .formatted(functions, calls);
    Path file = Files.writeString(folder.resolve("nodes.ll"), program);
    RealLlvm.Output output = RealLlvm.run(llvm.tool("lli", "-O0", file.toString()));
    List<String> printed = output.out().lines().toList();
    assertThat(printed).as(output.err()).hasSameSizeAs(answers);
    for (int i = 0; i < answers.size(); i++) {
      assertThat(answers.get(i)).as(questions.get(i)).isEqualTo(printed.get(i));
    }
  }

  @Test
  void whatLlvmLeavesUndefinedIsUnknown() {
    Circuit circuit = new Circuit();
    Map<String, List<Long>> undefined =
        Map.of(
            "SHL", List.of(1L, 32L),
            "SRA", List.of(1L, -1L),
            "UDIV", List.of(1L, 0L),
            "SREM", List.of(1L << 31, -1L),
            "CTTZ_ZERO_UNDEF", List.of(0L));
    undefined.forEach(
        (name, values) -> {
          List<PartialBits> operands =
              values.stream().map(value -> PartialBits.of(circuit.constant(32, value))).toList();
          LaneOperation meaning =
              Objects.requireNonNull(IntegerNodes.ALL.get(Opcode.generic(name)));
          assertThat(meaning.body().apply(operands, 32).known().is(0)).as(name).isTrue();
        });
    LaneOperation widen =
        Objects.requireNonNull(IntegerNodes.ALL.get(Opcode.generic("ANY_EXTEND")));
    PartialBits wide = widen.body().apply(List.of(PartialBits.of(circuit.constant(8, 5))), 32);
    assertThat(wide.known().is(0xff) && wide.bits().is(5)).isTrue();
  }

  private void addAll(String lines, List<String> types) {
    for (String line : lines.lines().toList()) {
      String[] sides = line.split(": ", 2);
      for (String name : sides[0].split(" ", -1)) {
        types.forEach(type -> add(name, sides[1], type, type));
      }
    }
  }

  private void add(String name, String code, String from, String to) {
    LaneOperation meaning = Objects.requireNonNull(table.get(Opcode.generic(name)), name);
    tested.add(Opcode.generic(name));
    ask(
        name,
        code,
        from,
        to,
        x -> meaning.body().apply(x.subList(0, meaning.arity()), widthOf(to)));
  }

  private void addComparisons(String instruction, String type, String codes) {
    for (String pair : codes.split(" ", -1)) {
      String[] names = pair.split(":", -1);
      String code = "SET" + names[names.length - 1].toUpperCase(Locale.ROOT);
      ask(
          code,
          instruction + " " + names[0] + " T %a, %b",
          type,
          "i1",
          x -> ConditionCodes.compare(code, FLOATS.containsKey(type), x.get(0), x.get(1)));
    }
  }

  private static int widthOf(String type) {
    return FLOATS.containsKey(type)
        ? FLOATS.getOrDefault(type, 0)
        : Integer.parseInt(type.substring(1));
  }

  /** Writes a function that prints the operation's value, and calls it where that is known. */
  private void ask(
      String name,
      String code,
      String from,
      String to,
      Function<List<PartialBits>, PartialBits> meaning) {
    int width = widthOf(from);
    int first = questions.size();
    int last = code.lastIndexOf(';') + 1;
    StringBuilder body = new StringBuilder();
    for (String operand : List.of("a", "b", "c")) {
      body.append(
          "%_ = bitcast iN %i_ to T; %s_ = sext iN %i_ to W; %u_ = zext iN %i_ to W; "
              .replace("_", operand));
    }
    body.append(code, 0, last).append("%r = ").append(code.substring(last));
    body.append("; %%bits = bitcast %s %%r to i%d".formatted(to, widthOf(to)));
    body.append(
        "; %%wide = zext i%d %%bits to i128; %%all = trunc i128 %%wide to i64"
            .formatted(widthOf(to)));
    body.append("; call i32 (ptr, ...) @printf(ptr @format, i64 %all); ret void");
    functions.append(
        ("define void @f" + first + "(iN %ia, iN %ib, iN %ic) {;" + body + ";};")
            .replace("T", from)
            .replace("W", "i" + 2 * width)
            .replace("N", String.valueOf(width))
            .replace(';', '\n'));
    for (int i = 0; i < SAMPLES; i++) {
      Circuit circuit = new Circuit();
      long a = sample(from);
      List<Long> values = List.of(a, i % 8 == 0 ? a : sample(from), sample(from));
      PartialBits value =
          meaning.apply(
              values.stream().map(it -> PartialBits.of(circuit.constant(width, it))).toList());
      if (value.known().is(-1)) {
        List<String> arguments =
            values.stream().map(it -> "i" + width + " " + (it << -width >> -width)).toList();
        calls.append("  call void @f%d(%s)\n".formatted(first, String.join(", ", arguments)));
        questions.add(name + " " + from + " " + arguments);
        answers.add(Long.toHexString(Valuation.of(circuit, Map.of()).get(value.bits())));
      }
    }
    assertThat(questions.size() - first).as(name + " is mostly unknown").isGreaterThan(SAMPLES / 8);
  }

  private long sample(String type) {
    int width = widthOf(type);
    if (FLOATS.containsKey(type)) {
      double real =
          random.nextBoolean() ? REALS[random.nextInt(REALS.length)] : random.nextDouble(-9, 99);
      return FloatFormat.ofWidth(width).encode(real);
    }
    return switch (random.nextInt(4)) {
      case 0 -> random.nextLong();
      case 1 -> (1L << (width - 1)) + random.nextInt(-1, 2);
      default -> random.nextInt(-2, width + 2);
    };
  }
}
