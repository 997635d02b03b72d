package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.MatcherTrait;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The table that a backend's instruction selector runs, with LLVM's offsets. It is immutable, and a
 * row's text is made only when it is asked for.
 */
public final class MatcherTable {
  private final Rows rows;
  private final RowEncoder encoder;
  private final PatternSet patterns;
  private final LlvmRelease encoding;
  private final int[] offsets;
  private final int[] finalRows;
  private final Map<PatternEntry, List<Row>> ends = new HashMap<>();

  private MatcherTable(Rows rows, PatternSet patterns, LlvmRelease encoding) {
    this.rows = rows;
    this.patterns = patterns;
    this.encoding = encoding;
    encoder = new RowEncoder(patterns.target(), encoding, rows.steps);
    offsets = measure();
    finalRows = new int[rows.entries.size()];
    for (int index = 0; index < rows.steps.size(); index++) {
      if (step(index) instanceof BuildStep.Final) {
        finalRows[rows.links[index]] = index;
        ends.computeIfAbsent(entryAt(index), pattern -> new ArrayList<>(1)).add(row(index));
      }
    }
  }

  public static MatcherTable build(PatternSet patterns, Monitor monitor) {
    return of(patterns.tableEntries(), patterns, monitor);
  }

  /** A table of only some entries, given in their order. It selects as the whole one would. */
  public static MatcherTable of(List<PatternEntry> entries, PatternSet patterns, Monitor monitor) {
    LlvmRelease encoding = MatcherTrait.encodingFor(patterns.target().release());
    Map<Step, Step> shared = new HashMap<>();
    List<Chain> chains = new ArrayList<>();
    for (PatternEntry pattern : entries) {
      monitor.checkCancelled();
      for (List<Step> steps : EntrySteps.forTable(pattern, patterns)) {
        steps.replaceAll(step -> shared.computeIfAbsent(step, first -> first));
        chains.add(Chain.of(steps, new Chain.Accept(pattern)));
      }
    }
    Rows rows = new Rows();
    if (!chains.isEmpty()) {
      rows.append(
          new Factoring(patterns.target().types(), encoding, monitor).factor(chains), Rows.NONE);
    }
    return new MatcherTable(rows, patterns, encoding);
  }

  /** A branch's size depends on the length of what it skips, so rows are measured from the end. */
  private int[] measure() {
    int count = rows.steps.size();
    int[] fromEnd = new int[count + 1];
    for (int index = count - 1; index >= 0; index--) {
      Step step = step(index);
      int skipped =
          step instanceof Step.Branch ? fromEnd[index + 1] - fromEnd[rows.links[index]] : 0;
      fromEnd[index] = fromEnd[index + 1] + encoder.encode(step, skipped, Cells.counting()).size();
    }
    int total = fromEnd[0];
    Arrays.setAll(fromEnd, index -> total - fromEnd[index]);
    return fromEnd;
  }

  /** The release whose encoding is used: the backend's own, or the nearest that is known. */
  public LlvmRelease encoding() {
    return encoding;
  }

  /** The table's length in bytes, with its closing zero. */
  public int size() {
    return offsets[rows.steps.size()] + 1;
  }

  public int entryCount() {
    return finalRows.length;
  }

  /** All rows, as a view that costs nothing until a row is read: page it with {@code subList}. */
  public List<Row> rows() {
    return new AbstractList<>() {
      @Override
      public Row get(int index) {
        return row(Objects.checkIndex(index, size()));
      }

      @Override
      public int size() {
        return rows.steps.size();
      }
    };
  }

  /** The row that holds the byte at an offset. */
  public Optional<Row> rowAt(int offset) {
    if (offset < 0 || offset >= size() - 1) {
      return Optional.empty();
    }
    int found = Arrays.binarySearch(offsets, offset);
    return Optional.of(row(found >= 0 ? found : -found - 2));
  }

  /**
   * The last row of each of a pattern's entries. A complex pattern at the root gives one for each
   * opcode that it lists. There is none when an earlier pattern has exactly the same steps.
   */
  public List<Row> endsOf(PatternEntry pattern) {
    return List.copyOf(ends.getOrDefault(pattern.inTable(), List.of()));
  }

  /** Writes the listing in the notation of {@code llvm-tblgen}. */
  public void write(Appendable out) throws IOException {
    out.append("// Matcher table in the encoding of " + encoding + ": ");
    out.append(entryCount() + " entries, " + size() + " bytes.\n");
    for (Row row : rows()) {
      out.append(row.listing()).append('\n');
    }
    out.append("0\n");
  }

  public Row row(int index) {
    return new Row(this, index);
  }

  /** The step of a row. With {@link #afterBranch}, it is all that running the table takes. */
  public Step step(int index) {
    return rows.steps.get(index);
  }

  /** For a branch row, the index of the next alternative or of the end of its group. */
  public int afterBranch(int index) {
    return rows.links[index];
  }

  int offset(int index) {
    return offsets[index];
  }

  int branchOf(int index) {
    return rows.branches[index];
  }

  PatternEntry entryAt(int index) {
    return rows.entries.get(rows.links[index]);
  }

  /** The final rows from one row up to another, as a view. */
  List<Row> endsBetween(int from, int to) {
    int first = finalRowsBefore(from);
    int count = finalRowsBefore(to) - first;
    return new AbstractList<>() {
      @Override
      public Row get(int index) {
        return row(finalRows[first + Objects.checkIndex(index, count)]);
      }

      @Override
      public int size() {
        return count;
      }
    };
  }

  private int finalRowsBefore(int index) {
    int found = Arrays.binarySearch(finalRows, index);
    return found >= 0 ? found : -found - 1;
  }

  String code(int index) {
    Step step = step(index);
    int skipped =
        step instanceof Step.Branch ? offsets[afterBranch(index)] - offsets[index + 1] : 0;
    StringBuilder text = new StringBuilder();
    encoder.encode(step, skipped, Cells.writingTo(text));
    return text.toString().stripTrailing();
  }

  /** The patterns that the table was built from. */
  public PatternSet patterns() {
    return patterns;
  }
}
