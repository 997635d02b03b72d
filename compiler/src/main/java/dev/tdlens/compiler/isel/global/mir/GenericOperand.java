package dev.tdlens.compiler.isel.global.mir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result or an input of a {@link GenericMatch}.
 *
 * @param name its name in the pattern, without the {@code $}
 * @param path the operand numbers that lead to it from the root, which tell it from all others
 * @param definedBy the instruction that must define it
 * @param sameAs the earlier operand that it must equal; it then has no other test
 */
public record GenericOperand(
    @Nullable String name,
    String path,
    List<GenericTest> tests,
    @Nullable GenericMatch definedBy,
    @Nullable GenericOperand sameAs) {

  @Nullable GenericTest test(GenericTest.Kind kind) {
    return tests.stream().filter(test -> test.kind() == kind).findFirst().orElse(null);
  }

  GenericOperand with(GenericTest more) {
    List<GenericTest> all = new ArrayList<>(tests);
    all.add(more);
    return new GenericOperand(name, path, all, definedBy, sameAs);
  }
}
