package dev.tdlens.server.workspace;

import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A file that is compiled as a whole, and how.
 *
 * @param llvmFolder the canonical {@code llvm} folder of LLVM's includes
 * @param release the release found or asked for, which may be outside those that are supported
 */
public record Root(CompileOptions options, Settings settings, Path llvmFolder, int release) {
  /** Tells a backend that the built-in includes cannot serve what to do. */
  static final String HOW_TO_USE_LLVM =
      "To use LLVM's own, pass -I <llvm>/include or list that folder under \"includes\" in "
          + Settings.FILE_NAME
          + ".";

  public Path path() {
    return options.root();
  }

  public boolean usesBuiltinIncludes() {
    return BuiltinIncludes.holds(llvmFolder);
  }

  /** Whether a file is one of LLVM's own includes, which the backend's author cannot change. */
  public boolean belongsToLlvm(Path file) {
    return file.startsWith(llvmFolder);
  }

  /** What the user should be told once about how the root was compiled. */
  public List<String> notes(Program program) {
    List<String> notes = new ArrayList<>();
    if (usesBuiltinIncludes() && program.files().stream().anyMatch(f -> belongsToLlvm(f.path()))) {
      notes.add("Using the small built-in Target.td. " + HOW_TO_USE_LLVM);
    }
    LlvmRelease used = options.release();
    if (release != used.major()) {
      String age = release > used.major() ? "newer" : "older";
      notes.add(
          "LLVM %d is %s than any release that tdlens knows, and is treated as %s."
              .formatted(release, age, used));
    }
    return notes;
  }
}
