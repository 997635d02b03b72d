package dev.tdlens.compiler.render;

import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.run.trace.SelectionLog;
import dev.tdlens.compiler.isel.run.trace.SelectionLog.Event;
import dev.tdlens.compiler.isel.run.trace.SelectionLog.Kind;

/** A resolved log of {@code llc} as text. */
public final class LogReport {
  /** What to tell the reader when {@link SelectionLog#hasStrays}. */
  public static final String MISMATCH =
      "The log does not fit this table: lines are missing, or llc was built from other sources, macros or another release. Trust none of the rows.";

  private LogReport() {}

  public static String text(SelectionLog log, Places places) {
    StringBuilder out = new StringBuilder();
    SelectionLog.Block named = null;
    for (Event event : log.events()) {
      boolean starts = event.kind() == Kind.START;
      SelectionLog.Block block = log.blockOf(event).orElse(null);
      if (starts && block != null && !block.equals(named)) {
        String function = block.function().isEmpty() ? "" : block.function() + ", ";
        out.append(out.isEmpty() ? "" : "\n").append("== " + function + block.name() + "\n");
        named = block;
      }
      out.append(starts ? (out.isEmpty() ? "" : "\n") : "  ").append(event.text()).append('\n');
      Row row = event.row();
      if (log.byCpp().contains(event.line())) {
        out.append("      selected by the backend's C++\n");
      } else if (event.stray()) {
        out.append(
            event.kind() == Kind.SELECTED
                ? "      here this table would build another instruction\n"
                : "      no row starts at this index\n");
      } else if (row != null) {
        String patterns = places.patternsOf(row);
        out.append("      " + row.code() + " // " + event.meaning() + "\n");
        out.append(patterns.isEmpty() ? "" : "      in " + patterns + "\n");
      }
    }
    return out.toString();
  }
}
