package dev.tdlens.grammar.text;

import java.nio.file.Path;

/**
 * The identity of a stretch of source, usually one statement, that keeps its text while edits move
 * it. Where it stands is known only to a version of its file.
 */
public final class Anchor {
  private final Path path;
  private final boolean startOfFile;

  private Anchor(Path path, boolean startOfFile) {
    this.path = path;
    this.startOfFile = startOfFile;
  }

  /** A new identity for text that may move. */
  public static Anchor movable(Path path) {
    return new Anchor(path, false);
  }

  /** An anchor at offset 0, whose spans are plain file offsets. */
  public static Anchor startOf(Path path) {
    return new Anchor(path, true);
  }

  public Path path() {
    return path;
  }

  public boolean isStartOfFile() {
    return startOfFile;
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Anchor that
            && startOfFile
            && that.startOfFile
            && path.equals(that.path));
  }

  @Override
  public int hashCode() {
    return startOfFile ? path.hashCode() : System.identityHashCode(this);
  }
}
