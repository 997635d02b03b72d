package dev.tdlens.compiler.source;

import dev.tdlens.compiler.release.LlvmRelease;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** What one root is compiled with: the counterpart of an {@code llvm-tblgen} command line. */
public record CompileOptions(
    Path root, List<Path> includeDirs, Set<String> macros, LlvmRelease release) {}
