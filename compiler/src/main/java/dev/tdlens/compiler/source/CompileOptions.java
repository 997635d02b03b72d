package dev.tdlens.compiler.source;

import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.release.LlvmRelease;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one root is compiled with: the counterpart of an {@code llvm-tblgen} command line.
 *
 * @param actions operation actions that override the backend's C++, by opcode and then by type, as
 *     in {@code ISD::ROTL}, {@code i32}, {@code Expand}
 * @param enabledRules the rules that the user has turned on, which matters to those that do not run
 *     while they are off
 */
public record CompileOptions(
    Path root,
    List<Path> includeDirs,
    Set<String> macros,
    LlvmRelease release,
    Map<String, Map<String, String>> actions,
    Build build,
    Set<String> enabledRules) {
  public CompileOptions(
      Path root,
      List<Path> includeDirs,
      Set<String> macros,
      LlvmRelease release,
      Map<String, Map<String, String>> actions,
      Build build) {
    this(root, includeDirs, macros, release, actions, build, Set.of());
  }

  public CompileOptions(
      Path root, List<Path> includeDirs, Set<String> macros, LlvmRelease release) {
    this(root, includeDirs, macros, release, Map.of(), Build.UNKNOWN);
  }

  public CompileOptions defining(Set<String> others) {
    return new CompileOptions(root, includeDirs, others, release, actions, build, enabledRules);
  }

  public CompileOptions with(Build other) {
    return new CompileOptions(root, includeDirs, macros, release, actions, other, enabledRules);
  }

  /** These options for another root. */
  public CompileOptions at(Path other) {
    return new CompileOptions(other, includeDirs, macros, release, actions, build, enabledRules);
  }

  /** These options with more rules turned on. */
  public CompileOptions enabling(Collection<String> rules) {
    Set<String> all = new HashSet<>(enabledRules);
    all.addAll(rules);
    return new CompileOptions(root, includeDirs, macros, release, actions, build, Set.copyOf(all));
  }
}
