package dev.tdlens.server.workspace.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.replay.Recorder;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunLineTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          llc -mtriple=riscv32 < %s | FileCheck %s                       => [-mtriple=riscv32]
          llc %s -o - -O2 2>&1 | not grep ret                            => [-O2]
          llc <%s -mtriple msp430 -mattr="+a,-b" > %t; rm -r %t          => [-mtriple, msp430, -mattr=+a,-b]
          llc -o /keep/this %s -stats-file=/and/this --o=x -O1           => [-O1]
          llc %s -pass-remarks-output out.yaml -split-dwarf-output=%t.o  => []
          llc -mcpu=$(id) %s && llc -O0 %s                               => [-mcpu=$(id)] [-O0]
          not llc < %s                                                   => it runs llc through 'not'
          opt -O2 %s | llc                                               => llc reads something other than the test
          llc -load ./plugin.so %s                                       => it loads another file, with -load
          llc -mtriple=%itanium_abi_triple %s                            => it needs the substitution in -mtriple=%itanium_abi_triple
          """)
  void keepsOnlyTheFlags(String line, String expected) {
    assertThat(
            RunLine.allIn("; RUN: " + line).stream()
                .map(run -> run.obstacle().isEmpty() ? run.flags().toString() : run.obstacle())
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void joinsContinuedLines() {
    assertThat(RunLine.allIn("\r\n; RUN: llc -O1 \\ \r\n;\tRUN:\t-mcpu=x < %s\r\n"))
        .containsExactly(new RunLine(2, List.of("-O1", "-mcpu=x"), ""));
  }

  @Test
  void aFunctionsAttributesAddToTheCommandLine() {
    TestAttributes test =
        new TestAttributes(
            """
            define void @a(ptr byval({ i8 }) %p) #0 {
            }
            define void @"b c"() {
            }
            attributes #0 = { optsize "target-cpu"="own" "target-features"="+x,-y" }
            """);
    RunLine run = new RunLine(1, List.of("--mattr", "+y", "-mcpu=given"), "");
    assertThat(test.optionsOf("a", run).features()).containsExactly("+x", "-y", "+y");
    assertThat(test.optionsOf("a", run).cpu()).isEqualTo("own");
    assertThat(test.optionsOf("b c", run))
        .isEqualTo(new Recorder.Options("--mattr +y -mcpu=given", "", "given", List.of("+y")));
  }
}
