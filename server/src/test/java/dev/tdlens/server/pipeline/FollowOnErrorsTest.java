package dev.tdlens.server.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.testing.MemorySources;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FollowOnErrorsTest {
  private static List<String> codes(String backend) {
    MemorySources sources = new MemorySources().put(MemorySources.ROOT, backend);
    return new Compiler(sources)
        .analyse(Backends.OPTIONS, Monitor.NONE).diagnostics().stream()
            .map(Diagnostic::code)
            .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def GPR : RegisterClass | def GPR : RegisterClas    | unknown-name
          def GPR : RegisterClass | def GPR : RegisterClass ) | syntax-error
          SubRegs = [R0]          | SubRegs = [Rzero]         | unknown-name
          SubRegIndices = [lo]    | SubRegIndices = ]         | syntax-error
          let Namespace = "Demo"; | let Namespace = Demo;     | unknown-name
          (xor node:$x, 1)        | (xro node:$x, 1)          | unknown-name
          def AND : Alu<and>      | def AND : Alu<adn>        | unknown-name
          """)
  void oneMistakeIsOneError(String old, String mistake, String code) {
    String backend =
        Backends.plain() + "defm : Both<or>; def : Pat<(i32 (shl i32:$a, (i32 1))), (ADD $a, $a)>;";

    assertThat(codes(backend)).isEmpty();
    assertThat(codes(backend.replace(old, mistake))).containsOnly(code).hasSizeLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"def : Pat<(add", "def Broken : NoSuchClass;", "def NEW : Alu<adn>;"})
  void otherMistakesLeaveThePatternsChecked(String mistake) {
    String wrongType = "def : Pat<(f64 (add GPR:$a, GPR:$b)), (ADD $a, $b)>;";

    assertThat(codes(Backends.plain() + mistake + "\n" + wrongType))
        .hasSize(2)
        .endsWith("type-contradiction");
  }
}
