package dev.tdlens.compiler.source;

import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.release.LlvmRelease;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one root is compiled with: the counterpart of an {@code llvm-tblgen} command line.
 *
 * @param actions operation actions that override the backend's C++, by opcode and then by type, as
 *     in {@code ISD::ROTL}, {@code i32}, {@code Expand}
 */
public record CompileOptions(
    Path root,
    List<Path> includeDirs,
    Set<String> macros,
    LlvmRelease release,
    Map<String, Map<String, String>> actions,
    Build build) {
  public CompileOptions(
      Path root, List<Path> includeDirs, Set<String> macros, LlvmRelease release) {
    this(root, includeDirs, macros, release, Map.of(), Build.UNKNOWN);
  }

  public CompileOptions defining(Set<String> others) {
    return new CompileOptions(root, includeDirs, others, release, actions, build);
  }

  public CompileOptions with(Build other) {
    return new CompileOptions(root, includeDirs, macros, release, actions, other);
  }
}
