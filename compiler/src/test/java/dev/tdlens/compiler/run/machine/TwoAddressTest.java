package dev.tdlens.compiler.run.machine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.run.machine.MachineInstruction.Trait;
import dev.tdlens.compiler.run.machine.MachineOperand.Flag;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The pass rewrites small blocks of x86 code exactly as {@code llc} does. */
class TwoAddressTest {
  private static final Set<String> TIED = Set.of("AND32rr", "SUB32rr", "INSERT_SUBREG");
  private static final Map<String, Set<Trait>> TRAITS =
      Map.of("AND32rr", Set.of(Trait.COMMUTABLE), "MOV32mr", Set.of(Trait.ACCESSES_MEMORY));

  record Case(String title, List<String> before, List<String> after) {
    static Case parse(String text) {
      List<String> lines = text.lines().toList();
      int dashes = lines.indexOf("---");
      return new Case(
          lines.get(0), lines.subList(1, dashes), lines.subList(dashes + 1, lines.size()));
    }

    @Override
    public String toString() {
      return title;
    }
  }

  static Stream<Case> cases() throws IOException {
    try (InputStream in =
        Objects.requireNonNull(TwoAddressTest.class.getResourceAsStream("two-address.txt"))) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).split("\\R\\R"))
          .skip(1)
          .map(Case::parse);
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void rewrites(Case each) {
    Map<String, String> classes = new HashMap<>();
    List<MachineInstruction> code = each.before.stream().map(line -> parse(line, classes)).toList();

    assertThat(TwoAddress.run(new MachineBlock(code, classes, Set.of(), Set.of())).block().lines())
        .isEqualTo(each.after);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void llcAgrees(Case each, @TempDir Path folder) throws IOException {
    RealLlvm llvm = RealLlvm.require();
    String body = String.join("\n", each.before).indent(4);
    Path file =
        Files.writeString(
            folder.resolve("f.mir"),
            "---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n" + body + "...\n");
    String passes = "-run-pass=processimpdefs,livevars,twoaddressinstruction";
    String mir =
        RealLlvm.run(llvm.tool("llc", "-mtriple=x86_64", passes, "-o", "-", file.toString())).out();

    assertThat(mir.lines().map(String::strip)).containsSequence(each.after);
  }

  private static MachineInstruction parse(String line, Map<String, String> classes) {
    List<MachineOperand> operands = new ArrayList<>();
    String[] sides = line.split(" = ", -1);
    if (sides.length == 2) {
      String[] def = sides[0].split(":", -1);
      classes.put(def[0], def[1]);
      operands.add(MachineOperand.of(def[0], Flag.VIRTUAL, Flag.DEF));
    }
    String[] words = sides[sides.length - 1].replace("implicit-def dead ", "").split(",? ", -1);
    for (int i = 1; i < words.length; i++) {
      operands.add(
          i == 1 && TIED.contains(words[0]) ? operand(words[i]).tied(0) : operand(words[i]));
    }
    return new MachineInstruction(words[0], TRAITS.getOrDefault(words[0], Set.of()), operands);
  }

  private static MachineOperand operand(String word) {
    if (word.equals("$eflags")) {
      return MachineOperand.of(word, Flag.PHYSICAL, Flag.DEF, Flag.IMPLICIT, Flag.DEAD);
    }
    return word.matches("%\\d+") ? MachineOperand.of(word, Flag.VIRTUAL) : MachineOperand.of(word);
  }
}
