package dev.tdlens.server.workspace;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Severity;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The content of a settings file, with its paths resolved.
 *
 * @param rules the severity chosen for a rule; empty turns it off
 * @param actions operation actions by opcode and type, which outrank those read from C++
 * @param backEnds those that the build runs; empty leaves that to its CMakeLists.txt
 * @param baseline the file of accepted findings
 * @param recording the file of recorded selections
 */
public record Settings(
    List<Path> roots,
    List<Path> includeDirs,
    Set<String> macros,
    @Nullable Integer release,
    Map<String, Optional<Severity>> rules,
    Map<String, Map<String, String>> actions,
    List<BackEnd> backEnds,
    @Nullable Path baseline,
    @Nullable Path recording) {

  /** The nearest file of this name, in a file's folder or above, applies to it. */
  public static final String FILE_NAME = "tdlens.json";

  public static final Settings NONE =
      new Settings(List.of(), List.of(), Set.of(), null, Map.of(), Map.of(), List.of(), null, null);
}
