package dev.tdlens.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.testing.RealLlvm;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The built-in Target.td must mean what LLVM's does, as far as it goes. */
class BuiltinIncludesTest {
  private static final Path EXAMPLE = Path.of("../examples/pebble/Pebble.td");

  private static List<String> entries(Flags flags) {
    Sources sources = new Sources();
    Root root = new Workspace(sources, flags).rootOf(EXAMPLE);
    PatternSet patterns =
        new Compiler(sources).analyse(root.options(), Monitor.NONE).patterns().orElseThrow();
    return patterns.entries().stream()
        .map(entry -> patterns.print(entry.source()) + " -> " + patterns.print(entry.result()))
        .toList();
  }

  @Test
  void theExampleHasTheSameEntriesUnderLlvmsIncludes() {
    RealLlvm llvm = RealLlvm.require();
    Flags flags = new Flags(List.of(llvm.includeDir()), Set.of(), null, null, false);
    Root real = new Workspace(new Sources(), flags).rootOf(EXAMPLE);
    assertThat(RealLlvm.run(llvm.tblgen(real.options(), "-gen-dag-isel")).status()).isZero();
    assertThat(entries(new Flags(List.of(), Set.of(), null, null, true)))
        .isEqualTo(entries(flags))
        .isNotEmpty();
  }
}
