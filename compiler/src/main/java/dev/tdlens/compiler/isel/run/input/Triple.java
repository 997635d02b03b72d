package dev.tdlens.compiler.isel.run.input;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What LLVM takes from a target triple before it reads {@code -mcpu} and {@code -mattr}.
 *
 * @param features those that the architecture switches on, of which a description may lack some
 */
public record Triple(int pointerBits, List<String> features) {
  /** On each line: the spellings of an architecture, the width of a pointer, and features. */
  private static final String ARCHITECTURES =
      """
      aarch64_32|arm64_32                        32
      aarch64(_be)?|arm64(e|ec)?                 64
      amdgcn|bpf(el|eb)?|s390x|systemz|ve        64
      (nvptx|spirv|wasm)64                       64
      nvptx|spirv32|wasm32|r600|dxil.*           32
      arc|csky|hexagon|lanai|m68k|xcore|xtensa   32
      arm.*                                      32
      thumb.*                                    32 thumb-mode
      avr|msp430                                 16
      (loongarch|riscv)32(be)?                   32 32bit
      (loongarch|riscv)64(be)?                   64 64bit
      mips(el)?                                  32 mips32
      mips64(el)?                                64 mips64
      mipsisa32r6(el)?                           32 mips32r6
      mipsisa64r6(el)?                           64 mips64r6
      (powerpc|ppc)(32)?(le)?                    32
      (powerpc|ppc)64(le)?                       64 64bit 64bitregs
      sparc(el)?                                 32
      sparc(v9|64)                               64 64bit v9
      i[3-9]86                                   32 32bit-mode
      x86_64h?|amd64                             64 64bit-mode sse2
      """;

  /** The environments in which a 64-bit architecture has 32-bit pointers. */
  private static final Pattern NARROW = Pattern.compile(".*-\\w*(x32|abin32|ilp32)");

  private static final Pattern VERSIONED = Pattern.compile("(?:arm|thumb)(?:eb)?(v\\d.*?)(?:eb)?");

  /**
   * Reads a triple, keeping the features that a description has.
   *
   * @throws InputException if LLVM has no such architecture
   */
  public static Triple of(String triple, List<String> featureNames) {
    String architecture = triple.split("-", 2)[0];
    List<String> row =
        ARCHITECTURES
            .lines()
            .map(line -> List.of(line.split(" +", -1)))
            .filter(words -> architecture.matches(words.get(0)))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "'%s' is none of LLVM's own architectures. Give its --features instead."
                            .formatted(architecture)));
    return new Triple(
        NARROW.matcher(triple).matches() ? Integer.SIZE : Integer.parseInt(row.get(1)),
        Stream.concat(
                row.stream().skip(2).filter(featureNames::contains),
                version(architecture, featureNames).stream())
            .toList());
  }

  /** The feature for a version in the name, which is {@code armv7-m} for {@code thumbv7m}. */
  private static Optional<String> version(String architecture, List<String> featureNames) {
    Matcher versioned = VERSIONED.matcher(architecture);
    String wanted = versioned.matches() ? "arm" + versioned.group(1) : "";
    return Stream.of(wanted, wanted + "a")
        .flatMap(name -> featureNames.stream().filter(each -> each.replace("-", "").equals(name)))
        .findFirst();
  }
}
