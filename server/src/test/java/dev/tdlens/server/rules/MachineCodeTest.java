package dev.tdlens.server.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules on encodings and assembly: their words, the build's options, releases and edits. */
class MachineCodeTest {
  private static final String BYTE =
      """
      class Byte<bits<8> word, dag i = (ins)> : Inst<(outs), i, NAME> {
        let Size = 1;
        bits<8> Inst = word;
      }
      """;

  private Session session;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    session = Session.in(folder);
  }

  private void build(String options) throws IOException {
    session.write(
        "CMakeLists.txt",
        "set(LLVM_TARGET_DEFINITIONS Demo.td)\ntablegen(LLVM Demo.inc " + options + ")\n");
  }

  private Session.Outcome lint(String... options) {
    return session.lint(
        ("Demo.td --format json " + String.join(" ", options)).strip().split(" ", -1));
  }

  private List<String> kinds(String... options) {
    return lint(options).findings("severity", "code");
  }

  @Test
  void aConflictShowsBothPatternsAndAWordThatMatchesBoth() throws IOException {
    session.withBackend(
        BYTE
            + "def A : Byte<{0, 1, 0, 0, 1, 0, ?, ?}>;\ndef B : Byte<{0, 1, 0, 0, ?, ?, 1, 1}>;\n");
    assertThat(lint("--gen disassembler").findings("message"))
        .singleElement()
        .asString()
        .contains("'B' (0100..11) from 'A' (010010..): the word 0x4b matches both");
  }

  @Test
  void aGroupThatNoFieldDividesIsAConflictWithoutAWord() throws IOException {
    session.withBackend(
        BYTE
            + """
            def A : Byte<{0, 0, 0, 0, 0, 0, 1, ?}>;
            def B : Byte<{0, 0, 0, 0, 0, ?, 0, 1}>;
            def C : Byte<{0, 0, 0, 0, ?, 1, ?, 0}>;
            def D : Byte<{0, 0, 0, 0, 1, 0, ?, 1}>;
            """);
    assertThat(lint("--gen disassembler").findings("message"))
        .singleElement()
        .asString()
        .contains("No word matches both 'D'", "the 3 instructions");
  }

  @Test
  void aConflictOnlyWarnsWhereTheRunSucceeds() throws IOException {
    session.withBackend(BYTE + "def A : Byte<1>;\ndef B : Byte<1>;\n");
    assertThat(kinds("--gen disassembler --llvm 21")).containsExactly("error decoder-conflict");
    assertThat(kinds("--gen disassembler --llvm 19")).containsExactly("warning decoder-conflict");
    assertThat(kinds("--gen asm-writer")).isEmpty();
  }

  @Test
  void anOptionKeepsPlainInstructionsOutOfTheTablesOfModes() throws IOException {
    session.withBackend(
        BYTE
            + """
            def Wide : HwMode<[HasDSP]>;
            def One : InstructionEncoding { let Size = 1; bits<8> Inst = 1; }
            def A : Inst<(outs), (ins), "a"> { let EncodingInfos = EncodingByHwMode<[Wide], [One]>; }
            def B : Byte<1>;
            """);
    build("-gen-disassembler");
    assertThat(lint().findings("message")).singleElement().asString().contains("in mode Wide");
    build("-gen-disassembler --suppress-per-hwmode-duplicates=O2");
    assertThat(kinds()).isEmpty();
  }

  @Test
  void operandsWithoutBitsAreErrorsUnlessTheBuildMayExcuseThem() throws IOException {
    session.withBackend(
        IntStream.range(0, 21)
            .mapToObj(n -> "def I%d : Byte<%1$d, (ins GPR:$a)>;\n".formatted(n))
            .collect(Collectors.joining("", BYTE, "")));
    assertThat(kinds("--gen disassembler")).containsOnlyOnce("info undecodable-operand");
    assertThat(kinds("--gen disassembler")).doesNotContain("error undecodable-operand");
    build("-gen-disassembler");
    assertThat(kinds()).filteredOn("error undecodable-operand"::equals).hasSize(21);
    assertThat(kinds("--llvm 21")).noneMatch(kind -> kind.endsWith("undecodable-operand"));
    build("-gen-disassembler -ignore-non-decodable-operands");
    assertThat(kinds()).noneMatch(kind -> kind.endsWith("undecodable-operand"));
  }

  @Test
  void aReversedWordIsCutToItsSizeFromTheOtherEnd() throws IOException {
    String reversed = "def DemoInstrInfo : InstrInfo { let isLittleEndianEncoding = true; }";
    String plain =
        Rules.examplePrelude()
            + """
            def A : Inst<(outs), (ins), "a"> { let Size = 1; bits<16> Inst = 0x8100; }
            """;
    session.write("Demo.td", plain);
    assertThat(kinds("--gen disassembler")).containsExactly("error bad-encoding");
    session.write("Demo.td", plain.replace("def DemoInstrInfo : InstrInfo;", reversed));
    assertThat(kinds("--gen disassembler")).isEmpty();
  }

  @Test
  void eachPrinterOfTheBuildReadsItsOwnVariant() throws IOException {
    session.withBackend("def A : Inst<(outs GPR:$d), (ins), \"a {$d|$dst}\">;\n");
    build("-gen-asm-writer");
    assertThat(kinds()).isEmpty();
    build("-gen-asm-writer -asmwriternum=1");
    assertThat(kinds()).containsExactly("error missing-asm-variant");
    String second = "def Second : AsmWriter { let Variant = 1; }\ndef Demo : Target {";
    session.write(
        "Demo.td",
        session
            .read("Demo.td")
            .replace("def Demo : Target {", second)
            .replace("[DemoWriter]", "[DemoWriter, Second]"));
    assertThat(kinds()).containsExactly("error bad-asm-string");
  }

  @Test
  void aMisspeltNameIsFoundWhereItIsWritten() throws IOException {
    session.withBackend(
        """
        class Unary : Inst<(outs GPR:$d), (ins GPR:$source), NAME # "\\t$d, ${sorce}">;
        def A : Unary;
        def B : Unary;
        """);
    List<JsonObject> findings =
        lint("--gen asm-writer,asm-matcher").findings().stream()
            .filter(found -> found.get("severity").getAsString().equals("error"))
            .toList();
    assertThat(findings).hasSize(1);
    assertThat(findings.get(0).get("message").getAsString())
        .contains("Did you mean 'source'?", "2 records");
    assertThat(findings.get(0).get("column").getAsInt())
        .isEqualTo(session.read("Test.td").indexOf("sorce") + 1);
  }

  @Test
  void anAliasGivesTheOperandsPartsAsItsReleaseAsks() throws IOException {
    String load =
        """
        def mem : Operand<i32> { let MIOperandInfo = (ops GPR:$base, simm8:$k); }
        def LD : Inst<(outs GPR:$d), (ins mem:$m), "ld $d, $m">;
        """;
    session.withBackend(
        load
            + """
            def : InstAlias<"get $d, $k", (LD GPR:$d, R0, simm8:$k)>;
            def : InstAlias<"got $d, ${m.k}(${m.base})", (LD GPR:$d, mem:$m), 0>;
            """);
    assertThat(kinds("--gen asm-matcher --llvm 21")).isEmpty();
    assertThat(kinds("--gen asm-matcher --llvm 22")).containsOnly("error bad-alias");
    session.withBackend(
        load + "def : InstAlias<\"get $d, $k\", (LD GPR:$d, (mem R0, simm8:$k))>;\n");
    assertThat(kinds("--gen asm-matcher --llvm 21")).containsExactly("error bad-alias");
    assertThat(kinds("--gen asm-matcher --llvm 22")).isEmpty();
  }

  @Test
  void whereNamesMayRepeatOnlyDifferentRegistersAreReported() throws IOException {
    session.withBackend(
        """
        def View : DemoReg<"r0">;
        def Other : DemoReg<"r1"> { let HWEncoding = 9; }
        """);
    assertThat(lint("--gen asm-matcher").findings("line", "severity"))
        .containsExactly("1 error", "2 error");
    String lenient =
        """
        def Lenient : AsmParser { let AllowDuplicateRegisterNames = true; }
        let AssemblyParsers = [Lenient] in def Demo : Target {""";
    session.write("Demo.td", session.read("Demo.td").replace("def Demo : Target {", lenient));
    assertThat(lint("--gen asm-matcher").findings("line", "severity")).containsExactly("2 info");
  }

  @Test
  void aPrinterCannotTestANestedCondition() throws IOException {
    session.withBackend(
        """
        def HasSome : Predicate<"some()">,
                      AssemblerPredicate<(all_of FeatureMul, (any_of FeatureDSP, FeatureFPU))>;
        def : InstAlias<"nop", (ADDI R0, R0, 0)>, Requires<[HasSome]>;
        def : InstAlias<"skip", (ADDI R0, R0, 1), 0>, Requires<[HasSome]>;
        """);
    assertThat(lint("--gen asm-writer").findings("line", "code"))
        .containsExactly("3 bad-assembler-predicate");
    assertThat(kinds("--gen asm-matcher")).isEmpty();
  }

  @Test
  void anEditChecksOnlyTheEncodingsAndTheTableThatItTouches() {
    Bench bench = new Bench();
    String two = BYTE + "def A : Byte<1>;\nlet DecoderNamespace = \"Other\" in def B : Byte<1>;\n";
    assertThat(bench.analyse(two).runs()).containsEntry("decoder-conflict", 2);
    String pattern = "def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;\n";
    assertThat(bench.analyse(two + pattern).runs())
        .doesNotContainKeys("encodings", "decoder-conflict", "fields-overlap", "bad-asm-string");
    assertThat(bench.analyse(two + pattern + "def C : Byte<2>;\n").runs())
        .containsEntry("decoder-conflict", 1)
        .containsEntry("fields-overlap", 1)
        .containsEntry("bad-asm-string", 1);
  }
}
