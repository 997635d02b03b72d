package dev.tdlens.compiler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.pattern.Fixture;
import dev.tdlens.compiler.isel.pattern.Fixture.Outcome;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.register.RegisterBank;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegisterBankTest {
  private static final Fixture FIXTURE = new Fixture();

  private static final String TUPLES =
      """
      foreach n = 0...3 in def part#n : SubRegIndex<32, !mul(n, 32)>;
      def middle : SubRegIndex<64, 32> { let CoveringSubRegIndices = [part1, part2]; }
      def Pairs : RegisterTuples<[part0, part1], [(add GPR), (shl GPR, 1)]>;
      def Quads : RegisterTuples<[part0, part1, part2, part3],
                                 [(add GPR), (shl GPR, 1), (shl GPR, 2), (shl GPR, 3)]>;
      def LOW : RegisterClass<"T", [i32], 32, (trunc GPR, 4)>;
      def PAIR : RegisterClass<"T", [i64], 64, (add Pairs)>;
      def QUAD : RegisterClass<"T", [v4i32], 128, (add Quads)>;
      """;

  private static RegisterBank bank(Outcome outcome) {
    assertThat(outcome.errors()).isEmpty();
    return outcome.patterns().target().registers();
  }

  private static List<Register> members(Outcome outcome, String name) {
    return Objects.requireNonNull(bank(outcome).registerClass(outcome.def(name))).members();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (add R2, R1, R2)                      | R2 R1
          (sub (trunc GPR, 4), R1, R2)          | R0 R3
          (and GPR, (add R5, FLAGS, R1))        | R1 R5
          (shl GPR, 6)                          | R6 R7
          (rotl (trunc GPR, 3), 1)              | R1 R2 R0
          (rotr (trunc GPR, 3), 4)              | R2 R0 R1
          (decimate GPR, 3)                     | R0 R3 R6
          (interleave (trunc GPR, 3), (add R7)) | R0 R7 R1 R2
          (sequence "R%u", 6, 1, 2)             | R6 R4 R2
          """)
  void evaluatesSetsInOrder(String set, String expected) {
    Outcome outcome = FIXTURE.compile("def SET : RegisterClass<\"T\", [i32], 32, " + set + ">;");

    assertThat(members(outcome, "SET"))
        .extracting(Register::name)
        .containsExactly(expected.split(" "));
  }

  @Test
  void aTupleHasTheTuplesThatItsPartsMakeUp() {
    Outcome outcome = FIXTURE.compile(TUPLES);
    Register quad = members(outcome, "QUAD").get(1);

    assertThat(quad).hasToString("R1_R2_R3_R4");
    assertThat(bank(outcome).subRegister(quad, outcome.def("part3"))).hasToString("R4");
    assertThat(bank(outcome).subRegister(quad, outcome.def("middle"))).hasToString("R2_R3");
    assertThat(bank(outcome).subRegister(members(outcome, "PAIR").get(0), outcome.def("part3")))
        .isNull();
  }

  /** The numbers are those of {@code llvm-tblgen -gen-register-info}. */
  @Test
  void classNumbersCountTheInferredClasses() {
    Outcome outcome = FIXTURE.compile(TUPLES);

    assertThat(Stream.of("FPR", "GPR", "LOW", "CCR", "WIDE", "PAIR", "VEC", "QUAD"))
        .map(name -> bank(outcome).classNumber(outcome.def(name)))
        .containsExactly(0, 1, 2, 3, 4, 5, 8, 9);
  }

  @Test
  void namesWithFewerRunsAreNumberedFirst() {
    Outcome outcome = FIXTURE.compile("def R10 : Reg; def ZERO : Reg;");

    assertThat(Stream.of("FLAGS", "ZERO", "F0", "R7", "R10"))
        .map(name -> Objects.requireNonNull(bank(outcome).register(outcome.def(name))).number())
        .containsExactly(1, 2, 3, 18, 19);
  }
}
