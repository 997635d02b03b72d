package dev.tdlens.server.lsp.rename;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.ProgramIndex;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Evaluates each root as it is and as a rename would leave it, and refuses the rename unless only
 * the name changes. It has a compiler of its own, which lives for one request.
 */
final class Trial {
  /** Other names are never turned into text or found by it. */
  private static final Set<NameTarget.Kind> TRIED =
      Set.of(
          NameTarget.Kind.DEF,
          NameTarget.Kind.CLASS,
          NameTarget.Kind.FIELD,
          NameTarget.Kind.OPERAND);

  private final Map<Path, SourceFile> texts = new HashMap<>();
  private final Map<ProgramIndex, Analysis> originals = new HashMap<>();
  private final Compiler compiler;

  Trial(SourceProvider sources) {
    compiler =
        new Compiler(
            new SourceProvider() {
              @Override
              public Optional<SourceFile> read(Path path) {
                return sources.read(path).map(file -> texts.get(file.path()));
              }

              @Override
              public List<Path> list(Path folder) {
                return sources.list(folder);
              }
            });
  }

  /** The records of the very text that was searched, whatever has been typed since. */
  Analysis before(ProgramIndex root, NameSearch search) {
    root.program().files().forEach(file -> texts.putIfAbsent(file.path(), file));
    return originals.computeIfAbsent(
        root, key -> compiler.evaluate(root.options(), search.monitor()));
  }

  void check(Renaming renaming, List<Finding.Edit> edits, NameSearch search) {
    if (!TRIED.contains(renaming.symbol().kind())) {
      return;
    }
    for (ProgramIndex root : search.roots()) {
      checkComplete(renaming, before(root, search), edits, search);
    }
    edits.stream()
        .collect(Collectors.groupingBy(edit -> edit.location().file()))
        .forEach(
            (file, own) ->
                texts.put(file.path(), new SourceFile(file.path(), Finding.Edit.apply(file, own))));
    for (ProgramIndex root : search.roots()) {
      Analysis before = before(root, search);
      Analysis after = compiler.evaluate(root.options(), search.monitor());
      checkNoNewError(renaming, before, after);
      new RecordChanges(renaming, before, after).check();
      new NamesInStrings(renaming, before, after).check();
    }
  }

  /**
   * An error costs records, and what those would have done with the name is not known. Elsewhere it
   * matters little to a class, or to an operand that one def keeps to itself.
   */
  private static void checkComplete(
      Renaming renaming, Analysis before, List<Finding.Edit> edits, NameSearch search) {
    Location declared = renaming.symbol().location();
    FileIndex file = search.indexOf(declared.file());
    Optional<Location> reach =
        file.statementAt(declared.start())
            .filter(
                statement ->
                    renaming.is(NameTarget.Kind.OPERAND) && statement instanceof Statement.DefDecl)
            .map(file::extent)
            .filter(def -> edits.stream().allMatch(edit -> def.contains(edit.location())));
    for (Diagnostic error : errorsOf(before)) {
      Location place = before.program().locate(error.span());
      if (!renaming.is(NameTarget.Kind.CLASS)
          && reach.map(def -> def.contains(place)).orElse(true)) {
        throw renaming.refusal("the error at " + Excerpts.place(place) + " may hide a use of it");
      }
    }
  }

  private static void checkNoNewError(Renaming renaming, Analysis before, Analysis after) {
    Set<String> known =
        errorsOf(before).stream().map(error -> placeOf(error, before)).collect(Collectors.toSet());
    for (Diagnostic error : errorsOf(after)) {
      if (!known.contains(placeOf(error, after))) {
        throw renaming.refusal(
            "that would cause an error at " + placeOf(error, after) + " (" + error.message() + ")");
      }
    }
  }

  private static String placeOf(Diagnostic error, Analysis analysis) {
    return Excerpts.place(analysis.program().locate(error.span()));
  }

  private static List<Diagnostic> errorsOf(Analysis analysis) {
    return analysis.diagnostics().stream().filter(d -> d.severity() == Severity.ERROR).toList();
  }
}
