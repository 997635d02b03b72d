package dev.tdlens.compiler.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.cpp.CppFactsReader;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.TargetReader;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.NeedsLlvm;
import dev.tdlens.compiler.testing.RealLlvm;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * No action that is read from a backend's C++ differs from that of the compiled backend. Prints how
 * many are known. It needs a checkout with its C++, and the program that {@code docs/cpp.md}
 * describes.
 */
@NeedsLlvm
@EnabledIfEnvironmentVariable(named = TrueActionsTest.PROGRAM, matches = ".+")
class TrueActionsTest {
  static final String PROGRAM = "TDLENS_TEST_ACTIONS";

  /** What the sources of 22.1.0 set in so many words, and the library of 22.1.8 does not. */
  private static final Map<String, List<String>> CHANGED_SINCE_THE_RELEASE =
      Map.of("SystemZ", List.of("IS_FPCLASS\tf16\tPromote, not Custom"));

  /**
   * A subtarget.
   *
   * @param implied the features that the triple and the target machine add
   * @param least the share of the actions that must be known, in percent
   */
  private record Case(
      String target, String triple, String cpu, String features, String implied, int least) {
    static Case parse(String line) {
      String[] cells = line.split("\\s*\\|\\s*", -1);
      return new Case(cells[0], cells[1], cells[2], cells[3], cells[4], Integer.parseInt(cells[5]));
    }

    @Override
    public String toString() {
      return (target + " | " + triple + " " + cpu + " " + features).strip().replace("  ", " ");
    }
  }

  private static final String CASES =
      """
      AArch64     | aarch64     | generic      | +sve2               |             | 75
      ARM         | armv7       | cortex-a9    | +neon               |             | 95
      ARM         | thumbv7m    | cortex-m3    |                     | thumb-mode  | 95
      ARM         | thumbv6m    | cortex-m0    |                     | thumb-mode  | 95
      AVR         | avr         | avr2         |                     |             | 95
      AVR         | avr         | atmega328    |                     |             | 95
      BPF         | bpfel       | v1           |                     |             | 95
      BPF         | bpfel       | v3           |                     | alu32       | 95
      Hexagon     | hexagon     | hexagonv68   |                     |             | 95
      Lanai       | lanai       |              |                     |             | 95
      LoongArch   | loongarch32 | generic-la32 |                     |             | 95
      LoongArch   | loongarch64 | generic-la64 | +lasx               |             | 95
      M68k        | m68k        | M68020       |                     |             | 95
      MSP430      | msp430      |              |                     |             | 95
      Mips        | mips        | mips32r2     |                     |             | 95
      Mips        | mips64      | mips64r6     | +msa                |             | 70
      NVPTX       | nvptx64     | sm_80        |                     |             | 95
      PowerPC     | powerpc     | 750          |                     | crbits      | 95
      PowerPC     | powerpc64le | pwr9         |                     | 64bit,64bitregs,crbits | 95
      RISCV       | riscv32     | generic-rv32 | +m                  |             | 80
      RISCV       | riscv64     | generic-rv64 | +m,+a,+d,+zba,+zbb  |             | 80
      RISCV       | riscv64     | generic-rv64 | +m,+v,+zbb,+zfh     |             | 65
      Sparc       | sparc       | v8           |                     |             | 95
      Sparc       | sparcv9     | v9           |                     | 64bit       | 95
      SystemZ     | s390x       | z10          |                     |             | 60
      SystemZ     | s390x       | z15          |                     |             | 60
      VE          | ve          | generic      |                     |             | 0
      WebAssembly | wasm32      | generic      | +simd128            |             | 95
      X86         | i686        | pentium4     |                     | 32bit-mode  | 95
      X86         | x86_64      | x86-64       |                     | 64bit-mode  | 95
      X86         | x86_64      | x86-64-v4    |                     | 64bit-mode  | 95
      XCore       | xcore       |              |                     |             | 95
      Xtensa      | xtensa      | esp32        |                     |             | 95
      """;

  @TestFactory
  Stream<DynamicTest> knownActionsAreTrue() {
    String program = System.getenv(PROGRAM);
    RealLlvm llvm = RealLlvm.require();
    Map<String, List<Case>> byTarget =
        CASES.lines().map(Case::parse).collect(Collectors.groupingBy(Case::target));
    return llvm.targets().stream()
        .filter(byTarget::containsKey)
        .flatMap(
            name ->
                tests(
                    llvm, Objects.requireNonNull(program), byTarget.getOrDefault(name, List.of())));
  }

  private static Stream<DynamicTest> tests(RealLlvm llvm, String program, List<Case> cases) {
    CompileOptions options = llvm.target(cases.get(0).target);
    MemorySources sources = new MemorySources();
    Records records = new Compiler(sources).evaluate(options, Monitor.NONE).records();
    Target target = new TargetReader().read(records, options.release(), Monitor.NONE).orElseThrow();
    CppFactsReader reader = new CppFactsReader();
    reader.load(sources, options);
    OperationActions actions = reader.read(options, target).actions();
    return cases.stream()
        .map(
            each ->
                dynamicTest(
                    each.toString(),
                    () -> compare(each, program, actions, featuresOf(each, target))));
  }

  private static Set<String> featuresOf(Case each, Target target) {
    List<String> named = List.of((each.features.replace("+", "") + "," + each.implied).split(","));
    List<Def> ofCpu =
        target.records().derivedFrom("Processor").stream()
            .filter(cpu -> cpu.string("Name").equals(each.cpu))
            .flatMap(
                cpu -> Stream.of("Features", "TuneFeatures").flatMap(f -> cpu.defs(f).stream()))
            .toList();
    return target.features().stream()
        .filter(feature -> named.contains(feature.name()) || ofCpu.contains(feature.def()))
        .flatMap(feature -> feature.implied().stream())
        .map(def -> def.string("Name"))
        .collect(Collectors.toSet());
  }

  private static void compare(Case each, String program, OperationActions actions, Set<String> on) {
    Predicate<Condition> surely =
        condition ->
            condition.given(Proposition.Kind.FEATURE, atom -> on.contains(atom.name())).isTrue();
    List<String> lines =
        RealLlvm.run(List.of(program, each.triple, each.cpu, each.features)).out().lines().toList();
    List<String> wrong = new ArrayList<>();
    int known = 0;
    for (String line : lines) {
      String[] cells = line.split("\t", -1);
      for (Action claim : Action.values()) {
        if (surely.test(actions.is(Opcode.generic(cells[0]), cells[1], claim))) {
          known++;
          if (!claim.toString().equals(cells[2])) {
            wrong.add(line + ", not " + claim);
          }
        }
      }
    }
    double share = 100.0 * known / lines.size();
    System.out.printf(
        Locale.ROOT, "| %s | %,d | %.1f%% | %d |%n", each, lines.size(), share, wrong.size());

    assertThat(lines).isNotEmpty();
    assertThat(wrong).isSubsetOf(CHANGED_SINCE_THE_RELEASE.getOrDefault(each.target, List.of()));
    assertThat(share).isGreaterThanOrEqualTo(each.least);
  }
}
