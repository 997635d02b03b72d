package dev.tdlens.compiler.isel.run.input;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.isel.fold.Level;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  /** A byte order mark, and the colours that llc writes to a terminal. */
  private static final Pattern INVISIBLE = Pattern.compile("\\uFEFF|\\e\\[[\\d;]*m");

  private static final Pattern INTRINSIC = Pattern.compile("Cannot select: intrinsic %([\\w.]+)");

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
  public static Dump read(String text, CppChecks backend) {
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
    Dag dag = chosen.isUnselectable() ? builder.buildTree() : builder.build();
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

  /**
   * For an intrinsic that it cannot select, llc prints only the name. This is a call of it in
   * pattern syntax, if the text holds such a line.
   */
  public static Optional<String> unselectableIntrinsic(String text, Target target) {
    Matcher line = INTRINSIC.matcher(text);
    if (!line.find()) {
      return Optional.empty();
    }
    Intrinsic intrinsic = DumpVocabulary.intrinsicNamed(line.group(1), target);
    if (intrinsic == null) {
      throw new InputException("the target's includes declare no intrinsic " + line.group(1) + ".");
    }
    StringJoiner call = new StringJoiner(", ", "(" + intrinsic.name() + " ", ")");
    for (int i = 0; i < intrinsic.def().defs("ParamTypes").size(); i++) {
      call.add((intrinsic.immediates().contains(i) ? "timm" : "?") + ":$a" + i);
    }
    return Optional.of(call.toString());
  }

  private static List<Section> sections(String text) {
    List<Section> sections = new ArrayList<>(List.of(new Section("its start", new ArrayList<>())));
    for (String line : INVISIBLE.matcher(text).replaceAll("").lines().toList()) {
      if (line.contains("selection DAG:") || line.contains("Cannot select")) {
        sections.add(new Section(line, new ArrayList<>()));
      }
      DumpLine.parse(line).ifPresent(sections.get(sections.size() - 1).lines::add);
    }
    sections.removeIf(section -> section.lines.isEmpty());
    return sections;
  }
}
