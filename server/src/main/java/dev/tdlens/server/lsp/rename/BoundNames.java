package dev.tdlens.server.lsp.rename;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.index.NameSearch;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that must change with a name.
 *
 * @param symbols the declarations; several only for fields that are paired with the same operand
 * @param uses where those are named
 * @param operands the {@code $names}, without their dollar signs
 */
record BoundNames(List<NameTarget> symbols, List<Location> uses, List<Location> operands) {
  static BoundNames of(NameTarget symbol, NameSearch search, Trial trial) {
    List<Occurrence> namesakes = search.namesakes(symbol.name());
    if (!OperandLinks.concerns(symbol)) {
      return new BoundNames(List.of(symbol), usesOf(List.of(symbol), namesakes), List.of());
    }
    OperandLinks links = new OperandLinks(symbol.name(), namesakes, search);
    search.roots().forEach(root -> links.add(root, trial.before(root, search)));
    List<NameTarget> fields = links.fieldsWith(symbol);
    return new BoundNames(fields, usesOf(fields, namesakes), links.operandsWith(symbol));
  }

  private static List<Location> usesOf(List<NameTarget> symbols, List<Occurrence> namesakes) {
    return namesakes.stream()
        .filter(use -> symbols.stream().anyMatch(use.symbol()::isSame))
        .map(Occurrence::location)
        .distinct()
        .toList();
  }

  List<Location> places() {
    return Stream.concat(uses.stream(), operands.stream()).toList();
  }

  List<Path> files() {
    return places().stream().map(place -> place.file().path()).distinct().toList();
  }
}
