package dev.tdlens.server.lsp.hover;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.protocol.Diagnostics;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.jspecify.annotations.Nullable;

/** Colours names by what they mean, and fades dead patterns and inactive text as comments. */
public final class SemanticHighlights {
  private static final List<String> TYPES =
      List.of(
          "class",
          "interface",
          "enumMember",
          "property",
          "parameter",
          "variable",
          "type",
          "comment");
  private static final List<String> MODIFIERS = List.of("declaration", "dead", "inactive");

  public static final SemanticTokensLegend LEGEND = new SemanticTokensLegend(TYPES, MODIFIERS);

  private record Mark(int start, int end, String type, String modifier) {}

  private SemanticHighlights() {}

  public static SemanticTokens of(Snapshot snapshot) {
    List<Mark> marks = new ArrayList<>();
    snapshot.file().tokens().inactiveRegions().forEach(region -> fade(region, "inactive", marks));
    snapshot.findings().stream()
        .filter(Diagnostics::marksDeadPattern)
        .flatMap(finding -> snapshot.now(finding.location()).stream())
        .forEach(place -> deadText(place, snapshot).ifPresent(dead -> fade(dead, "dead", marks)));
    for (Occurrence name : snapshot.file().occurrences()) {
      String type = typeOf(name, snapshot);
      Location place = name.location();
      if (type != null && name.symbol().name().equals(place.text())) {
        int start =
            name.symbol().kind() == NameTarget.Kind.OPERAND
                    && place.file().text().charAt(place.start() - 1) == '$'
                ? place.start() - 1
                : place.start();
        marks.add(
            new Mark(
                start,
                place.end(),
                type,
                name.role() == Occurrence.Role.DECLARES ? "declaration" : ""));
      }
    }
    marks.sort(Comparator.comparingInt(Mark::start));
    return encode(marks, snapshot.file().file());
  }

  /** Text that also makes live patterns is not faded. An instruction outlives its pattern. */
  private static Optional<Location> deadText(Location finding, Snapshot snapshot) {
    return snapshot
        .file()
        .statementAt(finding.start())
        .filter(statement -> snapshot.madeBy(statement).size() == 1)
        .map(
            statement ->
                snapshot.madeBy(statement).get(0).isA("Instruction")
                    ? finding
                    : snapshot.file().extent(statement));
  }

  /** Not every client takes a token of several lines. */
  private static void fade(Location region, String modifier, List<Mark> marks) {
    SourceFile file = region.file();
    for (int line = file.lineOf(region.start()); line <= file.lineOf(region.end()); line++) {
      int start = Math.max(region.start(), file.offsetOf(line, 0));
      int end = Math.min(region.end(), file.offsetOf(line, Integer.MAX_VALUE));
      if (start < end) {
        marks.add(new Mark(start, end, "comment", modifier));
      }
    }
  }

  private static @Nullable String typeOf(Occurrence name, Snapshot snapshot) {
    return switch (name.symbol().kind()) {
      case CLASS -> "class";
      case MULTICLASS -> "interface";
      case DEF -> "enumMember";
      case NAME_PART -> name.symbol().name().matches("\\w+") ? "enumMember" : null;
      case COMPOSED_DEF -> snapshot.def(name.symbol().name()).isPresent() ? "enumMember" : null;
      case FIELD, UNKNOWN_FIELD -> "property";
      case PARAMETER -> "parameter";
      case VARIABLE, DEFSET, OPERAND -> "variable";
      case TYPE_ALIAS -> "type";
      case FILE, BANG_OPERATOR -> null;
    };
  }

  /** Of marks that overlap, the first wins. */
  private static SemanticTokens encode(List<Mark> marks, SourceFile file) {
    List<Integer> data = new ArrayList<>();
    Position previous = new Position(0, 0);
    int covered = 0;
    for (Mark mark : marks) {
      if (mark.start() >= covered) {
        Position at = Ranges.position(file, mark.start());
        int down = at.getLine() - previous.getLine();
        data.add(down);
        data.add(at.getCharacter() - (down == 0 ? previous.getCharacter() : 0));
        data.add(mark.end() - mark.start());
        data.add(TYPES.indexOf(mark.type()));
        data.add(mark.modifier().isEmpty() ? 0 : 1 << MODIFIERS.indexOf(mark.modifier()));
        previous = at;
        covered = mark.end();
      }
    }
    return new SemanticTokens(data);
  }
}
