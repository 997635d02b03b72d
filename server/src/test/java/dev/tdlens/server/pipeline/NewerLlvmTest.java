package dev.tdlens.server.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.server.cli.ExitStatus;
import dev.tdlens.server.cli.Session;
import dev.tdlens.server.pipeline.DamagedIncludes.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The built-in includes play an LLVM that has changed since tdlens last looked. */
class NewerLlvmTest {
  private static final String PATTERNS =
      """
      def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;
      def : Pat<(sub GPR:$a, GPR:$b), (ADD $b, $a)>;
      def : Pat<(i32 (sextloadi8 GPR:$p)), (ADD (LD $p), $p)>;
      def int_demo_same : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem, ImmArg<ArgIndex<0>>]>;
      let Predicates = [HasMul] in def : Pat<(i32 (int_demo_same timm:$k)), (INC R0, timm:$k)>;
      """;

  /** Only {@code mul} lacks a pattern, so a finding about another operation would be false. */
  private static final String LOWERING =
      """
      DemoTargetLowering::DemoTargetLowering(const TargetMachine &TM) : TargetLowering(TM) {
        addRegisterClass(MVT::i32, &Demo::GPRRegClass);
        for (unsigned Op = 0; Op < ISD::BUILTIN_OP_END; ++Op)
          setOperationAction(Op, MVT::i32, Expand);
        setOperationAction(ISD::AND, MVT::i32, Legal);
        setOperationAction(ISD::SUB, MVT::i32, Legal);
        setOperationAction(ISD::MUL, MVT::i32, Legal);
      }
      """;

  private final DamagedIncludes includes =
      new DamagedIncludes(
          new MemorySources()
              .put(MemorySources.ROOT, Backends.plain() + PATTERNS)
              .put("DemoISelLowering.cpp", LOWERING),
          Backends.OPTIONS);
  private final Outcome undamaged = includes.undamaged();

  private static UnaryOperator<String> adding(String member, String className) {
    return text -> text.replaceFirst("(?m)^class " + className + "\\b[^;]*?\\{$", "$0 " + member);
  }

  private static List<String> codes(Outcome outcome) {
    return outcome.findings().stream().map(found -> found.split(" ", 2)[0]).toList();
  }

  @Test
  void knownIncludesShowNoSigns() {
    assertThat(undamaged.signs()).isEmpty();
    assertThat(undamaged.distrusted()).isFalse();
    assertThat(codes(undamaged))
        .containsOnly(
            "shadowed-pattern", "legal-op-without-pattern", "essential-node-without-pattern");
  }

  /** If this fails, the code has begun to read a field that {@code NeededFields} must list. */
  @Test
  void noDamagedFieldAddsAFindingOrChangesTheTableInSilence() {
    assertThat(includes.fields()).contains("Pattern", "mayLoad", "SubRegs", "MemoryVT", "ArgNo");
    for (String field : includes.fields()) {
      for (Outcome outcome :
          List.of(includes.withRenamed(field), includes.withNewOperatorIn(field))) {
        assertThat(outcome.findings()).as(field).isSubsetOf(undamaged.findings());
        if (outcome.signs().isEmpty()) {
          assertThat(outcome).as(field).isEqualTo(undamaged);
        } else if (!outcome.distrusted()) {
          assertThat(outcome.table()).as(field).isEqualTo(undamaged.table());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Instruction", "Register", "RegisterClass", "PatFrags", "Intrinsic"})
  void aNewFieldWithANewOperatorCostsNothing(String className) {
    assertThat(includes.with(adding("list<int> Fresh = !madeup(x, [1], x);", className)))
        .isEqualTo(
            new Outcome(
                List.of("the operator !madeup"), undamaged.findings(), undamaged.table(), false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          foreach n = !madeup(["one", "two"]) in def n; defvar chosen = two;
          class Fresh<int n> { int N = !madeup(n, 1: 2, 3); } def fresh : Fresh<1>;
          def unused_frag : PatFrag<(ops node:$a), !madeup((abs node:$a))>;
          defvar all = !filter(n, !instances<SDNode>(), !madeup(n));
          """)
  void newDefinitionsThatNoPatternUsesCostNothing(String added) {
    Outcome outcome = includes.with(text -> text.contains("class PatFrags<") ? text + added : text);
    assertThat(outcome.signs()).containsExactly("the operator !madeup");
    assertThat(outcome.findings()).isEqualTo(undamaged.findings());
    assertThat(outcome.table()).isEqualTo(undamaged.table());
    assertThat(outcome.distrusted()).isFalse();
  }

  @Test
  void aRenamedFieldCostsThePatternsThatNeedIt() {
    Outcome outcome = includes.withRenamed("ArgNo");
    assertThat(outcome.signs()).containsExactly("the class ImmArg without its field ArgNo");
    assertThat(codes(outcome)).containsExactly("shadowed-pattern");
    assertThat(undamaged.table()).contains("intrinsic_wo_chain");
    assertThat(outcome.table()).contains("ISD::SUB").doesNotContain("intrinsic_wo_chain");
    assertThat(outcome.distrusted()).isTrue();
  }

  @Test
  void theCommandsGiveOneNoteAndBlameOnlyTheUsersOwnFiles(@TempDir Path folder) throws IOException {
    Session session = Session.in(folder);
    Path builtin = Backends.OPTIONS.includeDirs().get(0);
    try (Stream<Path> files = Files.walk(builtin)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String text = Files.readString(file).replace("int MinAlignment;", "int Aligned = !zip();");
        session.write("include/" + builtin.relativize(file), text);
      }
    }
    session.withBackend(
        """
        def : Pat<(add GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;
        def : Pat<(add GPR:$a, uimm4:$k), (INC $a, 1)>; // tdlens: allow(shadowed-pattern)
        """);
    Session.Outcome lint = session.run("lint", "--llvm", "99", "Demo.td");
    assertThat(lint.status()).isEqualTo(ExitStatus.CLEAN);
    assertThat(lint.out()).isEmpty();
    assertThat(lint.err())
        .containsOnlyOnce("is newer")
        .containsOnlyOnce("the operator !zip (")
        .contains("the class PatFrags without its field MinAlignment (Patterns.td:");
    assertThat(session.run("table", "Demo.td").err()).contains("its offsets cannot be trusted");

    session.write("include/Mine.td", "defvar n = !szie([1]);");
    session.withBackend("include \"Mine.td\"");
    assertThat(session.run("lint", "--format", "json", "Demo.td").findings("severity", "message"))
        .containsExactly("error There is no operator named '!szie'. Did you mean '!size'?");
  }
}
