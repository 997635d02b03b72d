package dev.tdlens.compiler.isel.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.compiler.isel.pattern.Fixture.Outcome;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.TypeChecks;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.HardwareMode;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PatternEntriesTest {
  private static final Fixture FIXTURE = new Fixture();

  @ParameterizedTest
  @MethodSource("dev.tdlens.compiler.isel.pattern.Case#entries")
  void listsTheEntriesInOrder(Case each) {
    Outcome outcome = FIXTURE.compile(each.statements());

    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.entries()).isEqualTo(each.expected());
  }

  @Test
  void nodesFromAFragmentStandWhereThePatternUsesIt() {
    Outcome outcome = FIXTURE.compile("def : Pat<(abs (not GPR:$a)), (ONE $a)>;");
    PatternNode xor = outcome.patterns().entries().get(0).source().child(0);

    assertThat(outcome.text(xor.child(1).span())).isEqualTo("(not GPR:$a)");
    assertThat(Objects.requireNonNull(xor.fragment()).name()).isEqualTo("not");
    assertThat(outcome.text(xor.child(0).span())).isEqualTo("GPR:$a");
    assertThat(xor.child(0).fragment()).isNull();
  }

  @Test
  void saysWhyAnEntryComesFirst() {
    List<PatternEntry> entries =
        FIXTURE
            .compile(
                """
                def : Pat<(abs GPR:$a), (ONE (ONE $a))>;
                def : Pat<(abs GPR:$a), (ONE $a)>;
                def : Pat<(abs GPR:$a), (TWO $a, $a)>;
                let AddedComplexity = 2 in def : Pat<(abs GPR:$a), (IMM $a, 0)>;
                """)
            .patterns()
            .entries();

    assertThat(entries.get(0).whyBefore(entries.get(1)))
        .isEqualTo("its complexity is higher (5 against 3, with AddedComplexity)");
    assertThat(entries.get(1).whyBefore(entries.get(2))).endsWith("it is defined first");
    assertThat(entries.get(2).whyBefore(entries.get(3)))
        .isEqualTo("its result costs less (1 against 2)");
  }

  @Test
  void unsetFlagsComeFromTheFirstPatternByName() {
    Outcome outcome =
        FIXTURE.compile(
            """
            def GET : Inst<(outs GPR:$d), (ins GPR:$p)>;
            def IDLE : Inst<(outs), (ins)>;
            def Z : Pat<(abs GPR:$a), (GET $a)>;
            def A : Pat<(i32 (load GPR:$p)), (GET $p)>;
            """);

    assertThat(flags(outcome, "GET"))
        .isEqualTo(new InstructionFlags(true, false, false, false, false, outcome.def("A")));
    assertThat(flags(outcome, "IDLE"))
        .isEqualTo(new InstructionFlags(false, false, true, false, false, null));
  }

  private static InstructionFlags flags(Outcome outcome, String name) {
    Instruction instruction = outcome.patterns().target().findInstruction(name);
    return outcome.patterns().flagsOf(Objects.requireNonNull(instruction));
  }

  @Test
  void aHardwareModeCopyForgetsTheOrderOfResults() {
    Outcome outcome =
        FIXTURE.compile(
            """
            def Long : HwMode<[HasA]>;
            def word : ValueTypeByHwMode<[DefaultMode, Long], [i32, i64]>;
            def pair : SDNode<"T::PAIR", SDTypeProfile<2, 1, []>>;
            def PLAIN : Inst<(outs GPR:$x, GPR:$y), (ins GPR:$a), [(set GPR:$y, GPR:$x, (pair GPR:$a))]>;
            def BYMODE : Inst<(outs GPR:$x, GPR:$y), (ins unknown:$a), [(set GPR:$y, GPR:$x, (pair word:$a))]>;
            """);

    assertThat(outcome.patterns().entries())
        .extracting(entry -> entry.def().name() + entry.resultIndex(0))
        .containsExactly("PLAIN1", "BYMODE0", "BYMODE0");
  }

  @Test
  void onlyTypesThatDoNotFollowFromEarlierOnesAreTested() {
    PatternSet patterns =
        FIXTURE.compile("def : Pat<(shl GPR:$a, WIDE:$b), (ANY $a, $b)>;").patterns();
    TypeChecks root = patterns.typeChecks(patterns.entries().get(0));

    assertThat(List.of(root.visit(), root.child(0).visit(), root.child(1).visit()))
        .containsExactly(1, 0, 1);
  }

  @Test
  void aSampleMayHaveTypesThatAreNotLegal() {
    Outcome outcome =
        FIXTURE.compile("def Sample { dag Good = (not i16:$a); dag Bad = (fneg i16:$a); }");
    PatternSet patterns = outcome.patterns();

    assertThat(patterns.readSource(outcome.def("Sample").dag("Good"), HardwareMode.DEFAULT))
        .extracting(patterns::print)
        .containsExactly("(xor:{ *:[i16] } i16:{ *:[i16] }:$a, -1:{ *:[i16] })");
    assertThatThrownBy(() -> patterns.readSource(outcome.def("Sample").dag("Bad"), 0))
        .isInstanceOf(Rejection.class)
        .hasMessageStartingWith("No type fits");
  }
}
