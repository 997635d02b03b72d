package dev.tdlens.compiler.isel.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.grammar.text.Location;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text that was written for another release, or another IR, is explained and repaired. */
class PortingTest {
  private static final String TARGET =
      Fixture.resource("fixture.td") + "def low : SubRegIndex<32>;\n";

  private static Analysis analyse(String text) {
    CompileOptions options =
        new CompileOptions(
            MemorySources.FOLDER.resolve(MemorySources.ROOT),
            List.of(Fixture.builtIn()),
            Set.of("TDLENS_SINCE_23"),
            new LlvmRelease(24));
    return new Compiler(new MemorySources().put(MemorySources.ROOT, text))
        .analyse(options, Monitor.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          def : Pat<(i32 (ctlz_zero_undef GPR:$a)), (ONE $a)>; | renamed it to 'ctlz_zero_poison' | (ctlz_zero_poison GPR
          def A : ComplexPattern<i32, 1, "a", [], [SDNPWantRoot]>; | WantsRoot | let WantsRoot = true in def A : ComplexPattern<i32, 1, "a", [], []>
          def A : ComplexPattern<i32, 1, "a", [], [SDNPWantParent, SDNPMayLoad]>; | WantsParent | [], [SDNPMayLoad]>
          def I : Inst<(outs GPR:$v), (ins GPR:$p)>; def : Pat<(store GPR:$v, GPR:$p), (I $v, $p)>; | belongs in ins | (outs), (ins GPR:$v, GPR:$p)
          def : Pat<(shr GPR:$a, GPR:$b), (TWO $a, $b)>; | 'srl' or 'sra' | (srl GPR
          def I : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (abs GPR:$a)), (implicit FLAGS)]>; | Defs | GPR:$a))]>;
          def I : Inst<(outs), (ins)> { let DisableEncoding = "$a"; let Size = 2; } | Older releases | { let Size
          let DisableEncoding = "$a", Size = 2 in def I : Inst<(outs), (ins)>; | Older releases | let Size = 2 in
          let Size = 2, DisableEncoding = "$a" in def I : Inst<(outs), (ins)>; | Older releases | let Size = 2 in
          let DisableEncoding = "$a" in def I : Inst<(outs), (ins)>; | Older releases | def I
          def : Pat<(i64 (zext GPR:$a)), (SUBREG_TO_REG (i64 0), $a, low)>; | Remove the first operand | (SUBREG_TO_REG $a, low)
          def I : Inst<(outs GPR:$v), (ins GPR:$p), [(store GPR:$v, GPR:$p)]>; | belongs in ins | (outs), (ins GPR:$v, GPR:$p)
          """)
  void theFirstRepairMendsIt(String old, String advice, String mended) {
    Analysis analysis = analyse(TARGET + old);
    Diagnostic finding = analysis.diagnostics().get(0);
    StringBuilder text = new StringBuilder(TARGET + old);
    List<Diagnostic.Edit> edits = finding.fixes().get(0).edits();
    for (int i = edits.size() - 1; i >= 0; i--) {
      Location place = analysis.program().locate(edits.get(i).span());
      text.replace(place.start(), place.end(), edits.get(i).text());
    }

    assertThat(finding.message()).contains(advice);
    assertThat(text.substring(TARGET.length())).contains(mended);
    assertThat(analyse(text.toString()).diagnostics())
        .extracting(Diagnostic::code)
        .isSubsetOf("bad-subreg-index");
  }

  @ParameterizedTest
  @CsvSource({"FlagVT, Glue", "atomic_swap_8, atomic_swap_i8", "cttz_zero_undef, cttz_zero_poison"})
  void aNameOfALaterReleaseLeadsToTheOldOne(String old, String newer) {
    assertThat(analyse("def " + old + "; defvar v = " + newer + ";").diagnostics())
        .singleElement()
        .extracting(Diagnostic::message)
        .asString()
        .endsWith("This one says '" + old + "'.");
  }
}
