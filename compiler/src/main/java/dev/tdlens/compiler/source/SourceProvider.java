package dev.tdlens.compiler.source;

import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The compiler's only way to the outside. Any thread may call it. */
public interface SourceProvider {
  /**
   * The file's current text, or nothing if there is no such file. The result carries the file's
   * canonical path, and is the same object for as long as the text is unchanged.
   */
  Optional<SourceFile> read(Path path);

  /** The files directly in a folder, sorted; none if there is no such folder. */
  List<Path> list(Path folder);
}
