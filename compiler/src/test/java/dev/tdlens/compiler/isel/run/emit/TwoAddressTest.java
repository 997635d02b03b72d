package dev.tdlens.compiler.isel.run.emit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.run.emit.MachineInstruction.Trait;
import dev.tdlens.compiler.isel.run.emit.MachineOperand.Flag;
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
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The pass rewrites small blocks of x86 code exactly as {@code llc} does. */
class TwoAddressTest {
  private static final Set<String> TIED = Set.of("AND32rr", "SUB32rr", "XOR32ri", "INSERT_SUBREG");
  private static final List<String> ARITHMETIC =
      List.of("MOV32ri", "AND32rr", "SUB32rr", "XOR32ri", "IMUL32rri");
  private static final String STORE = "MOV32mr $noreg, 1, $noreg, 0, $noreg, %";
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
    assertThat(rewritten(each.before)).isEqualTo(each.after);
  }

  @Test
  void llcAgrees(@TempDir Path folder) throws IOException {
    List<Case> cases = cases().toList();

    assertThat(byLlc(cases.stream().map(Case::before).toList(), folder))
        .isEqualTo(cases.stream().map(Case::after).toList());
  }

  @Test
  void llcAgreesOnRandomBlocks(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    List<List<String>> blocks = Stream.generate(() -> randomBlock(random)).limit(1000).toList();
    List<List<String>> expected = byLlc(blocks, folder);

    assertThat(expected).hasSameSizeAs(blocks);
    for (int i = 0; i < blocks.size(); i++) {
      assertThat(rewritten(blocks.get(i))).as("%s", blocks.get(i)).isEqualTo(expected.get(i));
    }
  }

  /** A few values, arithmetic on any earlier ones, and a store of each that is otherwise unused. */
  private static List<String> randomBlock(Random random) {
    List<String> lines = new ArrayList<>();
    Set<Integer> unused = new TreeSet<>();
    int count = 3 + random.nextInt(6);
    for (int next = 0; next < count; next++) {
      String opcode = next < 2 ? "MOV32ri" : ARITHMETIC.get(random.nextInt(ARITHMETIC.size()));
      String operands = Integer.toString(next);
      if (!opcode.equals("MOV32ri")) {
        int left = random.nextInt(next);
        int right = opcode.endsWith("rr") ? random.nextInt(next) : left;
        unused.removeAll(List.of(left, right));
        operands =
            "%"
                + left
                + (opcode.endsWith("rr") ? ", %" + right : ", 7")
                + ", implicit-def dead $eflags";
      }
      lines.add("%" + next + ":gr32 = " + opcode + " " + operands);
      unused.add(next);
      if (random.nextInt(4) == 0) {
        lines.add(STORE + random.nextInt(next + 1));
      }
    }
    unused.forEach(register -> lines.add(STORE + register));
    return lines;
  }

  private static List<String> rewritten(List<String> before) {
    Map<String, String> classes = new HashMap<>();
    List<MachineInstruction> code = before.stream().map(line -> parse(line, classes)).toList();
    return TwoAddress.run(new MachineBlock(code, classes, Set.of(), Set.of())).block().lines();
  }

  private static List<List<String>> byLlc(List<List<String>> blocks, Path folder)
      throws IOException {
    RealLlvm llvm = RealLlvm.require();
    StringBuilder mir = new StringBuilder();
    for (int i = 0; i < blocks.size(); i++) {
      mir.append("---\nname: f" + i + "\ntracksRegLiveness: true\nbody: |\n  bb.0:\n");
      mir.append(String.join("\n", blocks.get(i)).indent(4)).append("...\n");
    }
    Path file = Files.writeString(folder.resolve("f.mir"), mir);
    String passes = "-run-pass=processimpdefs,livevars,twoaddressinstruction";
    String out =
        RealLlvm.run(llvm.tool("llc", "-mtriple=x86_64", passes, "-o", "-", file.toString())).out();
    return Stream.of(out.split("bb\\.0:\n"))
        .skip(1)
        .map(
            body ->
                body.lines().takeWhile(line -> line.startsWith("    ")).map(String::strip).toList())
        .toList();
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
