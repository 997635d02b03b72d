package dev.tdlens.compiler.corpus;

import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.Flint;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The patterns whose rows the unit tests pin give the table of a real LLVM. */
class MatcherQuirksTest {
  @Test
  void matchesLlvm(@TempDir Path folder) throws IOException {
    RealLlvm llvm = RealLlvm.require();
    Files.copy(Flint.EXAMPLES.resolve("Machine.td"), folder.resolve("Machine.td"));
    CompileOptions options =
        llvm.options(Files.writeString(folder.resolve("Flint.td"), Flint.root(Flint.quirks())));

    Oracle.assertSameTable(
        new Compiler(new MemorySources()).analyse(options, Monitor.NONE),
        RealLlvm.run(llvm.tblgen(options, "-gen-dag-isel")).out());
  }
}
