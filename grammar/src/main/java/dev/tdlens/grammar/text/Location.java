package dev.tdlens.grammar.text;

/** A range in one version of a file: what a {@link Span} resolves to. */
public record Location(SourceFile file, int start, int end) {
  /** The first line, from 1. */
  public int line() {
    return file.lineOf(start) + 1;
  }

  /** The first column, from 1. */
  public int column() {
    return file.columnOf(start) + 1;
  }

  public String text() {
    return file.text().substring(start, end);
  }

  public boolean contains(Location other) {
    return file == other.file && start <= other.start && other.end <= end;
  }

  @Override
  public String toString() {
    return file.path() + ":" + line() + ":" + column();
  }
}
