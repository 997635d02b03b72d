package dev.tdlens.compiler.run.input;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.run.combine.Level;
import dev.tdlens.compiler.run.select.Backend;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A DAG read from the output of {@code llc}.
 *
 * @param level the next combine, by its heading; null if it is what the selector gets
 * @param notes what had to be made up, since dumps are often cut
 */
public record Dump(Dag dag, @Nullable Level level, List<String> notes) {
  /** More than any basic block that a person would read. */
  private static final int MAX_NODES = 2000;

  private record Section(String heading, List<DumpLine> lines) {
    boolean isUnselectable() {
      return heading.contains("Cannot select");
    }

    @Nullable Level nextCombine() {
      if (isLegalized()) {
        return null;
      } else if (heading.contains("Legalized selection DAG")) {
        return Level.LEGAL_OPERATIONS;
      }
      return heading.contains("-legalized selection DAG") ? Level.LEGAL_TYPES : Level.BEFORE_TYPES;
    }

    boolean isLegalized() {
      return isUnselectable() || heading.contains("Optimized legalized selection DAG");
    }
  }

  /**
   * Reads one DAG of a text: the one under "Cannot select", else the first that is ready for
   * selection, else the first.
   */
  public static Dump read(String text, Backend backend) {
    List<Section> sections = sections(text);
    Section chosen =
        sections.stream()
            .filter(Section::isUnselectable)
            .findFirst()
            .or(() -> sections.stream().filter(Section::isLegalized).findFirst())
            .or(() -> sections.stream().findFirst())
            .orElseThrow(
                () -> new InputException("the dump has no line like 't3: i32 = add t1, t2'."));
    if (chosen.lines.size() > MAX_NODES) {
      throw new InputException(
          "the DAG has " + chosen.lines.size() + " nodes; the limit is " + MAX_NODES + ".");
    }
    DumpDag builder = new DumpDag(chosen.lines, backend);
    Dag dag = builder.build();
    List<String> notes = new ArrayList<>(builder.notes());
    if (sections.size() > 1) {
      notes.add(
          "Of "
              + sections.size()
              + " DAGs in the text, this is the one at: "
              + chosen.heading.strip());
    }
    return new Dump(dag, chosen.nextCombine(), List.copyOf(notes));
  }

  private static List<Section> sections(String text) {
    List<Section> sections = new ArrayList<>(List.of(new Section("its start", new ArrayList<>())));
    for (String line : text.replace("\uFEFF", "").lines().toList()) {
      if (line.contains("selection DAG:") || line.contains("Cannot select")) {
        sections.add(new Section(line, new ArrayList<>()));
      }
      DumpLine.parse(line).ifPresent(sections.get(sections.size() - 1).lines::add);
    }
    sections.removeIf(section -> section.lines.isEmpty());
    return sections;
  }
}
