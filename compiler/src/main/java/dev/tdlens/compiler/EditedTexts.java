package dev.tdlens.compiler;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Applies edits to the texts of a program's files. */
final class EditedTexts {
  private record Placed(Location place, String text) {}

  private EditedTexts() {}

  static Map<Path, String> of(List<Diagnostic.Edit> edits, Program program) {
    Map<Path, String> texts = new HashMap<>();
    edits.stream()
        .map(edit -> new Placed(program.locate(edit.span()), edit.text()))
        .sorted(
            Comparator.comparingInt((Placed edit) -> edit.place.start())
                .thenComparingInt(edit -> edit.place.end()))
        .collect(Collectors.groupingBy(edit -> edit.place.file().path()))
        .forEach((path, inOrder) -> texts.put(path, apply(inOrder)));
    return texts;
  }

  private static String apply(List<Placed> inOrder) {
    String old = inOrder.get(0).place.file().text();
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (Placed edit : inOrder) {
      if (edit.place.start() < done) {
        throw new IllegalArgumentException("Two edits overlap at " + edit.place);
      }
      text.append(old, done, edit.place.start()).append(edit.text);
      done = edit.place.end();
    }
    return text.append(old, done, old.length()).toString();
  }
}
