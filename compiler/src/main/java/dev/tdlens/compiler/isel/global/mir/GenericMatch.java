package dev.tdlens.compiler.isel.global.mir;

import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A generic instruction as a pattern's source describes it.
 *
 * @param instruction its def; none for a node that has no equivalent
 * @param operands the results, and then the inputs
 */
public record GenericMatch(
    String opcode,
    @Nullable Def instruction,
    List<GenericTest> tests,
    List<GenericOperand> operands,
    int results) {
  public static final String CONSTANT = "G_CONSTANT";

  public boolean has(GenericTest.Kind kind) {
    return tests.stream().anyMatch(test -> test.kind() == kind);
  }

  /** This match, with its first results in the banks of some classes. */
  public GenericMatch withResultsIn(List<RegisterClass> classes) {
    List<GenericOperand> all = new ArrayList<>(operands);
    for (int i = 0; i < Math.min(classes.size(), results); i++) {
      all.set(i, all.get(i).with(GenericTest.ofBank(classes.get(i))));
    }
    return new GenericMatch(opcode, instruction, tests, all, results);
  }
}
