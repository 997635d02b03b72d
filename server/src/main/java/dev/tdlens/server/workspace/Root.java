package dev.tdlens.server.workspace;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.NewerLlvm;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;

/**
 * A file that is compiled as a whole, and how.
 *
 * @param llvmFolder the canonical {@code llvm} folder of LLVM's includes
 * @param release the release found or asked for, which may be outside those that are supported
 * @param loans what a file that is a root only because nothing includes it may lack
 */
public record Root(
    CompileOptions options, Settings settings, Path llvmFolder, int release, List<Loan> loans) {
  /** Tells a backend that the built-in includes cannot serve what to do. */
  static final String HOW_TO_USE_LLVM =
      "To use LLVM's own, pass -I <llvm>/include or list that folder under \"includes\" in "
          + Settings.FILE_NAME
          + ".";

  private static final int MOST_SIGNS = 5;

  Root(CompileOptions options, Settings settings, Path llvmFolder, int release) {
    this(options, settings, llvmFolder, release, List.of());
  }

  Root with(List<Loan> found) {
    return new Root(options, settings, llvmFolder, release, found);
  }

  /** This root, in a build that runs just some back ends. */
  public Root running(List<BackEnd> backEnds) {
    CompileOptions chosen = options.with(options.build().running(backEnds));
    return new Root(chosen, settings, llvmFolder, release, loans);
  }

  /** This root, with some rules turned on whatever its settings say. */
  public Root enabling(Collection<String> rules) {
    return new Root(options.enabling(rules), settings, llvmFolder, release, loans);
  }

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
  public List<String> notes(Analysis analysis) {
    Program program = analysis.program();
    List<String> notes = new ArrayList<>();
    if (usesBuiltinIncludes() && program.files().stream().anyMatch(f -> belongsToLlvm(f.path()))) {
      notes.add("Using the small built-in Target.td. " + HOW_TO_USE_LLVM);
    }
    LlvmRelease used = options.release();
    List<NewerLlvm.Sign> signs = NewerLlvm.signsIn(analysis);
    if (!signs.isEmpty()) {
      notes.add(noteOn(signs));
    } else if (release != used.major()) {
      String age = release > used.major() ? "newer" : "older";
      notes.add(
          "LLVM %d is %s than any release that tdlens knows, and is treated as %s."
              .formatted(release, age, used));
    }
    List<String> crowded = analysis.dead().map(DeadEntries::unfinishedRoots).orElse(List.of());
    if (!crowded.isEmpty()) {
      notes.add(
          "Too many patterns of %s are alike to compare them all, so a shadowed one may go unreported."
              .formatted(String.join(", ", crowded)));
    }
    if (analysis
        .patterns()
        .filter(set -> set.target().registers().hasTooManyClasses())
        .isPresent()) {
      notes.add(
          "LLVM would infer more register classes than tdlens does, so their numbers in the table may be wrong.");
    }
    return notes;
  }

  private String noteOn(List<NewerLlvm.Sign> signs) {
    StringJoiner found = new StringJoiner(", ");
    for (NewerLlvm.Sign sign : signs.subList(0, Math.min(signs.size(), MOST_SIGNS))) {
      Location place = sign.place();
      found.add(
          "%s (%s:%d)".formatted(sign.what(), place.file().path().getFileName(), place.line()));
    }
    if (signs.size() > MOST_SIGNS) {
      found.add("and " + (signs.size() - MOST_SIGNS) + " more");
    }
    String age = release < options.release().major() ? "older" : "newer";
    return ("This LLVM is %s than any that tdlens knows. In its includes, tdlens does not understand %s."
            + " What depends on that is left out, and the rest is treated as %s.")
        .formatted(age, found, options.release());
  }
}
