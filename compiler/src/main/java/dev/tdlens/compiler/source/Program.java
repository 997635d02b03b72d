package dev.tdlens.compiler.source;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.parse.ParsedFile;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable snapshot of a root and all that it includes, preprocessed and parsed. */
public interface Program {
  /** One inclusion of a file. A file that is included twice has two, which may differ. */
  interface Part {
    SourceFile file();

    ParsedFile parsed();

    List<Statement> statements();

    /** The file's content where it is included in the body of a class or def. */
    List<BodyItem> bodyItems();

    /** How many files this one itself includes, in blocks too. */
    int includeCount();

    /** What one of this file's includes brings in; null if it is missing or closes a cycle. */
    @Nullable Part included(Statement.Include include);
  }

  Part root();

  /** Every file read, once, in the order of first inclusion. */
  List<SourceFile> files();

  /** The inclusions of a file, in order; none if it is not in this program. */
  List<Part> partsOf(Path file);

  /**
   * Whether a file is one of LLVM's own includes: it is below the {@code llvm} folder of the first
   * include folder that holds {@code llvm/Target/Target.td}.
   */
  boolean belongsToLlvm(Path file);

  /** Syntax, preprocessor and include errors. */
  List<Diagnostic> diagnostics();

  /** Where a span of this snapshot stands. A span of a file outside it must be file-anchored. */
  Location locate(Span span);
}
