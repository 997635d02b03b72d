package dev.tdlens.compiler.isel.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tdlens.compiler.dag.Assumptions.Assumption;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.Flint;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.select.Fault;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunnerTest {
  private static final Flint FLINT =
      Flint.with(
          """
          def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
          def FeatureDsp : SubtargetFeature<"dsp", "HasDsp", "true", "", [FeatureMul]>;
          def HasMul : Predicate<"Subtarget->hasMul()">;
          def NoMul : Predicate<"!Subtarget->hasMul()">;
          def nibble : ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;
          def lucky : ImmLeaf<i32, [{ return isLucky(Imm); }]>;
          def high : SDNodeXForm<imm, [{
            return CurDAG->getTargetConstant(N->getZExtValue() >> 16, SDLoc(N), MVT::i32);
          }]>;
          def scaled : ComplexPattern<i32, 1, "selectScaled">;
          def shifted : ComplexPattern<i32, 1, "selectShifted">;

          class Two<dag source> : Op<(outs Word:$y), (ins Word:$a, Word:$b), [(set Word:$y, source)]>;
          class One<dag source> : Op<(outs Word:$y), (ins Word:$a), [(set Word:$y, source)]>;
          class With<dag source> : Op<(outs Word:$y), (ins Word:$a, i32imm:$k), [(set Word:$y, source)]>;

          def ADD : Two<(add Word:$a, Word:$b)>;
          def ADD_NIBBLE : With<(add Word:$a, nibble:$k)>;
          def ADD_ANY : With<(add Word:$a, imm:$k)>;
          def ADD_LOAD : Two<(add Word:$a, (load Word:$b))>;
          def SUB : Two<(sub Word:$a, Word:$b)> { let Constraints = "$y = $a"; }
          def SUB_AGAIN : Two<(sub Word:$a, Word:$b)>;
          def XOR : Two<(xor Word:$a, Word:$b)>;
          def XOR_LUCKY : With<(xor Word:$a, lucky:$k)>;
          def XOR_SCALED : Two<(xor Word:$a, (bswap scaled:$b))>;
          def SWAP : One<(bswap Word:$a)>;
          def COUNT : One<(ctpop scaled:$a)>;
          def BYTE : One<(and Word:$a, 255)>;
          def MUL : Two<(mul Word:$a, Word:$b)> { let Predicates = [HasMul]; }
          def SQUARE : One<(mul Word:$a, Word:$a)> { let Predicates = [HasMul]; let AddedComplexity = 1; }
          def NEVER : Two<(sdiv Word:$a, Word:$b)> { let Predicates = [HasMul, NoMul]; }
          def LOAD : One<(load Word:$a)>;
          def LOAD_BYTE : One<(zextloadi8 Word:$a)>;
          def STORE : Op<(outs), (ins Word:$x, Word:$p), [(store Word:$x, Word:$p)]>;
          def BUMP : Op<(outs), (ins Word:$p), [(store (add (i32 (load Word:$p)), 1), Word:$p)]>;
          def HIGH : Op<(outs Word:$y), (ins i32imm:$k)>;
          def Constants : Pat<(i32 imm:$k), (HIGH (high imm:$k))>;
          def disjoint_or : PatFrag<(ops node:$x, node:$y), (or node:$x, node:$y), [{
            return N->getFlags().hasDisjoint();
          }]>;
          def short_srl : PatFrag<(ops node:$x, node:$y), (srl node:$x, node:$y), [{
            if (auto *Amount = dyn_cast<ConstantSDNode>(Operands[1]))
              return Amount->getZExtValue() < 8;
            return false;
          }]> { let PredicateCodeUsesOperands = 1; }
          def int_flint_mix : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
          def JOIN : Two<(disjoint_or Word:$a, Word:$b)>;
          def SHORT : Two<(short_srl Word:$a, Word:$b)>;
          def MIX : Two<(int_flint_mix Word:$a, Word:$b)> { let Predicates = [HasMul]; }
          def MAX_BOTH : Two<(smax shifted:$a, scaled:$b)>;
          def MAX_ONE : Two<(smax Word:$a, scaled:$b)>;
          def CARRY_IN_PLACE : Op<(outs), (ins Word:$p, Word:$x),
                                  [(store (addc (i32 (load Word:$p)), Word:$x), Word:$p)]>;
          def plain : ComplexPattern<i32, 1, "selectPlain">;
          def NoDsp : Predicate<"!Subtarget->hasDsp()">;
          def MIN_ALIKE : Two<(umin scaled:$a, (bswap scaled:$b))>;
          def MIN_MIXED : Two<(umin scaled:$a, (bswap plain:$b))>;
          def ROTATE_OLD : Two<(rotl Word:$a, Word:$b)> { let Predicates = [NoDsp]; }
          def ROTATE : Two<(rotl Word:$a, Word:$b)>;
          def spread : SDNode<"FlintISD::SPREAD", SDTLoad, [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;
          def spread16 : PatFrag<(ops node:$p), (spread node:$p), [{
            return cast<MemIntrinsicSDNode>(N)->getMemoryVT().getStoreSize() == 16;
          }]>;
          def SPREAD : One<(spread16 Word:$a)>;
          def REVERSE : Op<(outs Word:$y), (ins), [(set Word:$y, (bitreverse R1))]>;
          """);

  private static Run run(String dag, Map<String, Boolean> assumed, String... features) {
    return FLINT
        .runner()
        .run(new Request(Request.Syntax.EXPRESSION, dag, List.of(features), assumed));
  }

  private static Run select(String... lines) {
    String dump = "Optimized legalized selection DAG: %bb.0\n" + String.join("\n", lines);
    return FLINT.runner().run(new Request(Request.Syntax.DUMP, dump, List.of(), Map.of()));
  }

  private static List<String> code(Run run) {
    return Objects.requireNonNull(run.emitted()).lines();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          (i32 (add i32:$a, i32:$b));                                 ADD
          (i32 (add i32:$a, (i32 15)));                               ADD_NIBBLE
          (i32 (add i32:$a, (i32 16)));                               ADD_ANY
          (i32 (add (load i32:$p), i32:$a));                          ADD_LOAD
          (i32 (add (load:$v i32:$p), (sub $v, i32:$a)));             LOAD SUB ADD
          (i32 (zextloadi8 i32:$p));                                  LOAD_BYTE
          (store (add (load i32:$p), (i32 1)), i32:$p);               BUMP
          (store (add (load i32:$p), (i32 1)), i32:$q);               LOAD ADD_NIBBLE STORE
          (i32 (mul i32:$a, i32:$a));                                 SQUARE
          (i32 (mul i32:$a, i32:$b));                                 MUL
          (i32 (and i32:$a, (i32 255)));                              BYTE
          (i32 (ctpop i32:$a));                                       COUNT
          """)
  void selects(String dag, String opcodes) {
    Run run = run(dag, Map.of(), "dsp");

    assertThat(String.join(" ", run.opcodes())).isEqualTo(opcodes);
    assertThat(run.faults()).isEmpty();
  }

  @Test
  void appliesTransformsAndCopiesTiedSources() {
    Run run = run("(i32 (sub (i32 0x70000), i32:$a))", Map.of());

    assertThat(Objects.requireNonNull(run.twoAddress()).block().lines())
        .containsExactly(
            "%0:word = HIGH 7", "%1:word = COPY killed %0", "%1:word = SUB %1, killed %a");
  }

  @Test
  void copiesAnInputToItsPhysicalRegister() {
    assertThat(code(run("(i32 (bitreverse i32:$a))", Map.of())))
        .containsExactly("$r1 = COPY killed %a", "%0:word = REVERSE");
  }

  @Test
  void listsOpaqueCodeAsAssumptionsThatCanBeFlipped() {
    String constant = "(i32 (xor i32:$a, (i32 7)))";
    String swapped = "(i32 (xor i32:$a, (bswap i32:$b)))";

    assertThat(run(constant, Map.of()).assumptions())
        .extracting(Assumption::name, Assumption::value)
        .containsExactly(tuple("lucky", false));
    assertThat(run(constant, Map.of()).opcodes()).containsExactly("HIGH", "XOR");
    assertThat(run(constant, Map.of("lucky", true)).opcodes()).containsExactly("XOR_LUCKY");
    assertThat(run(swapped, Map.of()).opcodes()).containsExactly("SWAP", "XOR");
    assertThat(run(swapped, Map.of("scaled", true)).opcodes()).containsExactly("XOR_SCALED");
    assertThat(run("(i32 (ctpop i32:$a))", Map.of("scaled", false)).opcodes()).isEmpty();
  }

  @Test
  void givingTheListedAssumptionsChangesNothing() {
    for (String dag :
        List.of(
            "(i32 (ctpop i32:$a))",
            "(i32 (xor i32:$a, (bswap i32:$b)))",
            "(i32 (xor (ctpop i32:$a), (bswap i32:$b)))",
            "(i32 (xor (ctpop scaled:$a), (bswap i32:$b)))")) {
      Run first = run(dag, Map.of());
      Map<String, Boolean> listed =
          first.assumptions().stream()
              .collect(Collectors.toMap(Assumption::name, Assumption::value));

      assertThat(listed).containsKey("scaled");
      assertThat(run(dag, listed).opcodes()).isEqualTo(first.opcodes()).isNotEmpty();
    }
  }

  @Test
  void namesTheNearestPatternsWhenNothingMatches() {
    Run run = run("(i32 (mul i32:$a, i32:$b))", Map.of());
    List<Match.NearMiss> nearest = run.selection().matches().get(0).nearest();

    assertThat(nearest)
        .extracting(miss -> miss.entry().def().name(), Match.NearMiss::failures)
        .containsExactly(tuple("MUL", 1), tuple("SQUARE", 2));
    assertThat(nearest.get(0).describe()).contains("Subtarget->hasMul()");
    assertThat(run.faults()).map(Fault::kind).containsExactly(Fault.Kind.UNSELECTED);
  }

  @Test
  void acceptsAMaskWithoutTheBitsThatAreKnownZero() {
    String load = "t1: i32,ch = load<(load (s8) from %ir.p), zext from i8> t0, t9, undef:i32";

    assertThat(select(load, "t2: i32 = and t1, Constant:i32<255>").opcodes())
        .containsExactly("LOAD_BYTE", "BYTE");
    assertThat(
            select("t1: i32 = shl t9, Constant:i32<4>", "t2: i32 = and t1, Constant:i32<240>")
                .selection()
                .after()
                .dump())
        .contains("t2: i32 = BYTE t1");
    assertThat(select("t2: i32 = and t1, Constant:i32<240>").selection().isComplete()).isFalse();
  }

  @Test
  void doesNotFoldALoadAcrossAStore() {
    Run run =
        select(
            "t0: ch,glue = EntryToken",
            "t1: i32,ch = load<(load (s32) from %ir.p)> t0, t8, undef:i32",
            "t2: ch = store<(store (s32) into %ir.q)> t1:1, t9, t9, undef:i32",
            "t3: i32 = add t1, Constant:i32<1>",
            "t4: ch = store<(store (s32) into %ir.p)> t2, t3, t8, undef:i32");

    assertThat(run.opcodes()).doesNotContain("BUMP").endsWith("STORE");
    assertThat(run.selection().matches().get(0).effects())
        .anyMatch(effect -> effect.contains("another access lies between"));
    assertThat(run.faults()).isEmpty();
  }

  @Test
  void readsTheTreeUnderCannotSelect() {
    String log =
        """
        LLVM ERROR: Cannot select: 0x55a0: i32 = udiv exact 0x55b0, 0x55c0, main.c:3:12\r
          0x55b0: i32,ch = load<(volatile load (s16) from @g, align 1, addrspace 2), sext from i16> 0x5500, 0x55d0, undef:i32\r
            0x55d0: i32 = GlobalAddress<ptr @g> 0\r
          0x55c0: i32 = Constant<-3>\r
        In function: main\r
        """;
    Run run = FLINT.runner().run(new Request(Request.Syntax.DUMP, log, List.of(), Map.of()));

    assertThat(run.preparation()).isEmpty();
    assertThat(run.input().toString())
        .contains("udiv exact t2, Constant:i32<-3>")
        .contains("load<(volatile i16, align 1, addrspace 2), sext from i16>")
        .contains("GlobalAddress:i32<ptr @g>");
    assertThat(run.notes().get(0).description()).contains("does not define 0x5500");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          EXPRESSION; (i32 (add i32:$a;                     not one expression
          EXPRESSION; (i32 (addd i32:$a, i32:$b));          'addd', which is no def
          EXPRESSION; (i32 (add i32:$a, f32:$b));           not valid
          EXPRESSION; (i32 (add i32:$a, "b"));              only defs, integers
          DUMP;       nothing here;                         no line like
          DUMP;       t1: i37 = add t2, t3;                 no machine value type
          DUMP;       t1: i32 = add t2, ???;                cannot read the operand
          DUMP;       t1: i32 = add t1, t1;                 no root
          DUMP;       t1: i32 = ADD_NIBBLE t2, t3;          already selected
          """)
  void explainsBadInput(Request.Syntax syntax, String text, String problem) {
    assertThatThrownBy(() -> FLINT.runner().run(new Request(syntax, text, List.of(), Map.of())))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(problem);
  }

  @Test
  void takesOnlyTheFirstLineUnderCannotSelectAsTheResult() {
    String log =
        """
        LLVM ERROR: Cannot select: \033[0;36m0x1280\033[0m: i32 = udiv 0x1078, Constant:i32<7>
          0x1078: i32,ch = CopyFromReg 0xa168, Register:i32 %0
            0x1010: i32 = Register %0
          0x1350: i32 = Constant<7>
        """;
    Run run = FLINT.runner().run(new Request(Request.Syntax.DUMP, log, List.of(), Map.of()));

    assertThat(run.input().roots()).map(Edge::opcode).containsExactly(Isd.UDIV);
    assertThat(run.faults()).map(Fault::kind).containsExactly(Fault.Kind.UNSELECTED);
  }

  @Test
  void makesACallOfAnIntrinsicThatLlcOnlyNames() {
    String log = "LLVM ERROR: Cannot select: intrinsic %llvm.flint.mix";
    Run run = FLINT.runner().run(new Request(Request.Syntax.DUMP, log, List.of(), Map.of()));

    assertThat(run.selection().matches().get(0).nearest())
        .singleElement()
        .satisfies(miss -> assertThat(miss.entry().def().name()).isEqualTo("MIX"))
        .satisfies(miss -> assertThat(miss.describe()).contains("hasMul"));
  }

  @Test
  void evaluatesPredicatesOnFlagsAndOperands() {
    assertThat(select("t3: i32 = or disjoint t1, t2").opcodes()).containsExactly("JOIN");
    assertThat(select("t3: i32 = or nuw t1, t2").assumptions()).isEmpty();
    assertThat(run("(i32 (srl i32:$a, (i32 2)))", Map.of()).opcodes())
        .containsExactly("HIGH", "SHORT");
    assertThat(run("(i32 (srl i32:$a, (i32 9)))", Map.of()).opcodes()).isEmpty();
  }

  @Test
  void anOpaqueFragmentThatTheDagNamesPasses() {
    assertThat(run("(i32 (xor i32:$a, lucky:$k))", Map.of()).opcodes())
        .containsExactly("XOR_LUCKY");
    assertThat(run("(i32 (xor i32:$a, lucky:$k))", Map.of("lucky", false)).opcodes())
        .containsExactly("HIGH", "XOR");
  }

  @Test
  void takesAsFewOpaqueComplexPatternsToPassAsItCan() {
    assertThat(run("(i32 (smax i32:$a, i32:$b))", Map.of()).opcodes()).containsExactly("MAX_ONE");
  }

  @Test
  void aConstantIsMadeJustBeforeItsUser() {
    assertThat(run("(i32 (sub (i32 0x70000), (bswap i32:$a)))", Map.of()).opcodes())
        .containsExactly("SWAP", "HIGH", "SUB");
  }

  @Test
  void explainsWhyAnUncountedGlueSlotDefeatsAPatternThatRepeatsAName() {
    Run run = runOf("CARRY_IN_PLACE");

    assertThat(run.headline().title()).isEqualTo("This pattern loses to 'STORE'");
    assertThat(run.headline().reason())
        .contains("One of its checks fails", "must be the value in #", "does not count the slot");
    assertThat(run.selection().matches().get(0).effects())
        .anyMatch(
            effect -> effect.contains("does not count the slot of") && effect.contains("(addc)"));
  }

  @Test
  void aRunAndASampleStopWhereverTheyAreCancelled() {
    Request request =
        new Request(
            Request.Syntax.EXPRESSION,
            "(i32 (add (load i32:$p), (sub i32:$a, (i32 3))))",
            List.of(),
            Map.of());
    Run whole = FLINT.runner().run(request);
    assertThat(checksOf(runner -> runner.run(request)))
        .isGreaterThan(whole.selection().matches().size());
    assertThat(checksOf(runner -> runner.sample(FLINT.entry("SUB_AGAIN").def()))).isPositive();
    assertThat(FLINT.runner().run(request).opcodes()).isEqualTo(whole.opcodes());
  }

  /** Cancels some work at each of its checks in turn, and counts them. */
  private static int checksOf(Consumer<Runner> work) {
    for (int allowed = 0; ; allowed++) {
      AtomicInteger left = new AtomicInteger(allowed);
      Monitor monitor =
          () -> {
            if (left.getAndDecrement() == 0) {
              throw new CancellationException();
            }
          };
      try {
        work.accept(new Runner(FLINT.table(), FLINT.analysis().cpp().orElseThrow(), monitor));
        assertThat(left.get()).as("a cancellation was swallowed").isNotNegative();
        return allowed;
      } catch (CancellationException cancelled) {
        assertThat(left.get()).isNegative();
      }
    }
  }

  @Test
  void anOpaqueConstantIsMatchedButNotFolded() {
    Function<String, Run> run =
        dump -> FLINT.runner().run(new Request(Request.Syntax.DUMP, dump, List.of(), Map.of()));
    assertThat(run.apply("t2: i32 = sub t1, Constant:i32<70000>").opcodes())
        .containsExactly("ADD_ANY");
    Run hoisted = run.apply("t2: i32 = sub t1, OpaqueConstant:i32<70000>");
    assertThat(hoisted.opcodes()).containsExactly("HIGH", "SUB");
    assertThat(hoisted.input().dump()).contains("t2: i32 = sub t1, OpaqueConstant:i32<70000>");
    assertThat(run.apply("t2: i32 = add t1, OpaqueConstant:i32<70000>").selection().after().dump())
        .contains("t2: i32 = ADD_ANY t1, TargetConstant:i32<70000>");
  }

  @Test
  void suggestsAFeature() {
    assertThatThrownBy(() -> run("(i32 (bswap i32:$a))", Map.of(), "mull"))
        .hasMessageContainingAll("'mull'", "'mul'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ADD",
        "ADD_NIBBLE",
        "ADD_ANY",
        "XOR_LUCKY",
        "XOR_SCALED",
        "SQUARE",
        "LOAD_BYTE",
        "BUMP",
        "Constants",
        "MIN_MIXED",
        "ROTATE",
        "SPREAD"
      })
  void aSampleSelectsItsOwnPattern(String name) {
    assertThat(runOf(name).headline().title()).isEqualTo("This pattern wins");
  }

  private static Run runOf(String name) {
    Def pattern = FLINT.entry(name).def();
    Sample.Found sample = (Sample.Found) FLINT.runner().sample(pattern);
    return FLINT.runner().run(Request.of(sample.input()), List.of(pattern));
  }

  @Test
  void aSampleNamesAnotherWinnerOrSaysWhyThereIsNone() {
    Run shadowed = runOf("SUB_AGAIN");

    assertThat(shadowed.headline().title()).isEqualTo("This pattern loses to 'SUB'");
    assertThat(shadowed.headline().reason()).startsWith("That is tried first: ");
    assertThat(shadowed.opcodes()).containsExactly("SUB");
    assertThat(FLINT.runner().sample(FLINT.entry("NEVER").def()))
        .isEqualTo(new Sample.Unavailable("no subtarget satisfies its predicates"));
  }

  @Test
  void aHeadlineSaysWhyAPatternMissesAnotherDag() {
    Def nibble = FLINT.entry("ADD_NIBBLE").def();
    Function<String, Headline> on =
        dag ->
            FLINT
                .runner()
                .run(Request.of(new Evidence(dag, List.of())), List.of(nibble))
                .headline();

    assertThat(on.apply("(i32 (add i32:$a, (i32 99)))").title()).endsWith("loses to 'ADD_ANY'");
    assertThat(on.apply("(i32 (add i32:$a, (i32 99)))").reason()).contains("Constant:i32<99>");
    assertThat(on.apply("(i32 (add i32:$a, (i32 0)))").kind()).isEqualTo(Headline.Kind.REWRITTEN);
    assertThat(on.apply("(i32 (bswap i32:$a))").reason()).contains("another operation");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ADD_NIBBLE", "MUL", "LOAD_BYTE", "BUMP", "XOR_LUCKY", "XOR_SCALED"})
  void aSampleReadsBackAsText(String name) {
    Evidence text =
        Samples.of(
                FLINT.entry(name),
                Map.of(),
                FLINT.table().patterns().target(),
                FLINT.analysis().cpp().orElseThrow())
            .orElseThrow();

    assertThat(FLINT.runner().run(Request.of(text)).opcodes()).containsExactly(name);
  }
}
