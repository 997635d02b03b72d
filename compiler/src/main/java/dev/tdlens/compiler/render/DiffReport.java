package dev.tdlens.compiler.render;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.diff.Alteration;
import dev.tdlens.compiler.isel.diff.DescriptionDiff;
import dev.tdlens.compiler.isel.diff.Takeover;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a change did, as text for a terminal or as Markdown for a pull request. */
public final class DiffReport {
  /** So much of a value is shown, around the place where it starts to differ. */
  private static final int WIDTH = 100;

  private static final int LEAD = 30;

  private final Places before;
  private final Places after;
  private final boolean markdown;
  private final List<String> lines = new ArrayList<>();

  private DiffReport(Places before, Places after, boolean markdown) {
    this.before = before;
    this.after = after;
    this.markdown = markdown;
  }

  public static List<String> text(DescriptionDiff diff, Places before, Places after) {
    return new DiffReport(before, after, false).write(diff);
  }

  public static List<String> markdown(DescriptionDiff diff, Places before, Places after) {
    return new DiffReport(before, after, true).write(diff);
  }

  private List<String> write(DescriptionDiff diff) {
    section("Selections", diff.takeovers(), all -> all.forEach(this::takeover));
    section("Instructions", diff.instructions(), this::alterations);
    section("Patterns", diff.patterns(), this::alterations);
    section("Other records", diff.others(), this::alterations);
    return diff.isEmpty() ? List.of("No record or pattern differs.") : lines;
  }

  private <T> void section(String title, List<T> items, Consumer<List<T>> write) {
    if (!items.isEmpty()) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      String heading = title + " (" + items.size() + ")";
      lines.addAll(markdown ? List.of("### " + heading, "") : List.of(heading));
      write.accept(items);
    }
  }

  private void takeover(Takeover change) {
    Diagnostic.Evidence input = change.input();
    String features =
        input.features().isEmpty() ? "" : " with " + code(String.join(",", input.features()));
    item(0, code(input.dag()) + features);
    item(1, "was " + winner(change.before(), before));
    item(1, "now " + winner(change.after(), after));
    input.assumed().forEach((name, value) -> item(1, "assuming " + code(name + "=" + value)));
  }

  private String winner(@Nullable PatternEntry entry, Places places) {
    return entry == null
        ? "not selected"
        : code(entry.result().toString()) + " at " + code(places.of(Places.spanOf(entry)));
  }

  /** An edit of a class alters many records alike, and those are told together. */
  private void alterations(List<Alteration> changes) {
    changes.stream()
        .collect(
            Collectors.groupingBy(
                change -> change.fields().isEmpty() ? change : change.fields(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(this::alike);
  }

  private void alike(List<Alteration> changes) {
    Alteration change = changes.get(0);
    Places places = change.kind() == Alteration.Kind.REMOVED ? before : after;
    item(
        0,
        change.kind().name().toLowerCase(Locale.ROOT)
            + " "
            + code(change.subject())
            + " at "
            + code(places.of(change.place())));
    for (Alteration.FieldChange field : change.fields()) {
      int from = Arrays.mismatch(field.before().toCharArray(), field.after().toCharArray());
      item(
          1,
          code(field.field())
              + " was "
              + value(field.before(), from)
              + ", now "
              + value(field.after(), from));
    }
    if (changes.size() > 1) {
      item(
          1,
          changes.stream()
              .skip(1)
              .map(other -> code(other.subject()))
              .collect(Collectors.joining(", ", "likewise ", "")));
    }
  }

  private String value(String text, int differsAt) {
    int start = differsAt < WIDTH - LEAD ? 0 : differsAt - LEAD;
    int end = Math.min(text.length(), start + WIDTH);
    return text.isEmpty()
        ? "absent"
        : code(
            (start > 0 ? "..." : "")
                + text.substring(start, end).replaceAll("\\s+", " ")
                + (end < text.length() ? "..." : ""));
  }

  private void item(int depth, String text) {
    lines.add(markdown ? "  ".repeat(depth) + "- " + text : "  ".repeat(depth + 1) + text);
  }

  /** In Markdown the user's text goes between more backquotes than it has in a row. */
  private String code(String text) {
    String fence = "`";
    while (text.contains(fence)) {
      fence += "`";
    }
    String pad = fence.length() > 1 ? " " : "";
    return markdown ? fence + pad + text + pad + fence : text;
  }
}
