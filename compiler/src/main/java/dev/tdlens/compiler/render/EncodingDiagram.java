package dev.tdlens.compiler.render;

import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.encoding.EncodingStyle;
import dev.tdlens.compiler.record.BitsValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Draws an encoding as an instruction set's manual does, most significant bit first.
 *
 * <pre>
 *  15       6 5 2 1 0
 * ┌──────────┬───┬───┐
 * │0000001001│ k │ d │
 * └──────────┴───┴───┘
 * </pre>
 */
public final class EncodingDiagram {
  /** A hover is about this wide before it scrolls. */
  private static final int COLUMNS = 64;

  private static final int MOST_DIGITS = 32;

  /** A box, with the numbers of its first and last bit. */
  private record Cell(String label, int left, int right) {
    int width() {
      int numbers = left == right ? digits(left) : digits(left) + 1 + digits(right);
      return Math.max(label.length(), numbers);
    }

    String numbers() {
      return left == right
          ? centred("" + left, width())
          : left + " ".repeat(width() - digits(left) - digits(right)) + right;
    }

    private static int digits(int number) {
      return Integer.toString(number).length();
    }
  }

  private EncodingDiagram() {}

  /** Bits are numbered as the target writes them. One that is {@code ?} is never set. */
  public static String of(Encoding encoding, EncodingStyle style) {
    List<String> rows = new ArrayList<>();
    List<Cell> row = new ArrayList<>();
    int columns = 1;
    for (Cell cell : cellsOf(encoding, style.isReversed() && !encoding.isVariable())) {
      if (!row.isEmpty() && columns + cell.width() + 1 > COLUMNS) {
        rows.add(draw(row));
        row.clear();
        columns = 1;
      }
      row.add(cell);
      columns += cell.width() + 1;
    }
    rows.add(draw(row));
    return String.join("\n", rows);
  }

  private static List<Cell> cellsOf(Encoding encoding, boolean reversed) {
    Map<Integer, Encoding.Slice> byTop = new HashMap<>();
    encoding.slices().forEach(slice -> byTop.put(slice.position() + slice.width() - 1, slice));
    int last = encoding.width() - 1;
    int shown = Math.max(encoding.length(), encoding.usedWidth());
    List<Cell> cells = new ArrayList<>();
    int high = encoding.length() == 0 ? last : Math.min(last, shown - 1);
    while (high >= 0) {
      Encoding.Slice slice = byTop.get(high);
      StringBuilder label = new StringBuilder();
      int low = high + 1;
      if (slice != null) {
        label.append(' ').append(labelOf(slice, encoding)).append(' ');
        low = slice.position();
      }
      while (slice == null
          && low > 0
          && !byTop.containsKey(low - 1)
          && label.length() < MOST_DIGITS) {
        char digit = encoding.fixed().digit(--low);
        label.append(digit == '.' ? '?' : digit);
      }
      cells.add(
          new Cell(label.toString(), reversed ? last - high : high, reversed ? last - low : low));
      high = low - 1;
    }
    return cells;
  }

  /** A slice shows which bits it holds, unless it is all that there is of its operand. */
  private static String labelOf(Encoding.Slice slice, Encoding encoding) {
    int all =
        encoding.def().find(slice.name()) instanceof BitsValue field
            ? field.width()
            : encoding.placedBitsOf(slice.name()).bitLength();
    int top = slice.offset() + slice.width() - 1;
    return slice.width() == all
        ? slice.name()
        : slice.name() + "{" + top + (slice.width() > 1 ? "-" + slice.offset() : "") + "}";
  }

  private static String draw(List<Cell> row) {
    Function<Cell, String> line = cell -> "─".repeat(cell.width());
    return String.join(
        "\n",
        row.stream().map(Cell::numbers).collect(Collectors.joining(" ", " ", "")).stripTrailing(),
        row.stream().map(line).collect(Collectors.joining("┬", "┌", "┐")),
        row.stream()
            .map(cell -> centred(cell.label, cell.width()))
            .collect(Collectors.joining("│", "│", "│")),
        row.stream().map(line).collect(Collectors.joining("┴", "└", "┘")));
  }

  private static String centred(String text, int width) {
    int spare = width - text.length();
    return " ".repeat(spare / 2) + text + " ".repeat(spare - spare / 2);
  }
}
