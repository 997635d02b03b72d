package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.protocol.Markup;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes what evaluation made of records: their names, their fields, and who set a field. */
record RecordHover(Snapshot snapshot, Markup out) {
  static final int FEW = 10;
  static final int MANY = 80;

  private static final int NAMES = 12;
  private static final int VALUES = 5;
  private static final int CLASSES = 8;

  private Records records() {
    return snapshot.records().orElseThrow();
  }

  void header(Def def) {
    List<String> classes = new ArrayList<>(def.layout().superclasses());
    Collections.reverse(classes);
    String shown = classes.stream().limit(CLASSES).collect(Collectors.joining(", "));
    out.tablegen(
        (def.isAnonymous() ? "def" : "def " + def.name())
            + (classes.isEmpty() ? "" : " : " + shown)
            + (classes.size() > CLASSES ? ", ..." : ""));
  }

  void names(List<Def> defs) {
    if (!defs.isEmpty()) {
      out.titled("Makes " + Excerpts.count(defs.size(), "record", "records"), "");
      out.tablegen(Excerpts.lines(defs.stream().map(records()::nameOf), defs.size(), NAMES));
    }
  }

  /** Where not all fit, dags come first, and then those that a {@code let} has set. */
  void fields(Def def, int most) {
    List<Layout.Field> fields = new ArrayList<>(def.layout().fields());
    if (fields.size() > most) {
      Set<Layout.Field> set =
          fields.stream().filter(field -> wasLet(def, field.name())).collect(Collectors.toSet());
      fields.sort(
          Comparator.comparing((Layout.Field field) -> field.type() != Type.DAG)
              .thenComparing(field -> !set.contains(field)));
    }
    Stream<String> lines = fields.stream().map(f -> f.type() + " " + assignment(def, f.name()));
    out.tablegen(Excerpts.lines(lines, fields.size(), most));
  }

  private static boolean wasLet(Def def, String field) {
    return def.writesTo(field).stream()
        .anyMatch(write -> write.writer() != History.Writer.DECLARATION);
  }

  /** Unlike a def's getters, this also gives a value whose evaluation failed. */
  private static Value valueOf(Def def, String field) {
    return def.valueAt(def.layout().slotOf(field));
  }

  private String assignment(Def def, String field) {
    return field + " = " + Excerpts.shorten(valueOf(def, field).toText(records())) + ";";
  }

  /** The final values of a field in some defs, and what set each. */
  void field(String field, List<Def> defs) {
    Map<Value, List<Def>> byValue = new LinkedHashMap<>();
    defs.stream()
        .filter(def -> def.find(field) != null)
        .forEach(
            def ->
                byValue.computeIfAbsent(valueOf(def, field), unused -> new ArrayList<>()).add(def));
    if (!byValue.isEmpty()) {
      out.titled("Final value", "");
      Stream<String> lines = byValue.values().stream().map(alike -> finalValue(field, alike));
      out.tablegen(Excerpts.lines(lines, byValue.size(), VALUES));
    }
  }

  private String finalValue(String field, List<Def> alike) {
    Def def = alike.get(0);
    String more = alike.size() > 1 ? " and " + (alike.size() - 1) + " more" : "";
    return "// in "
        + records().nameOf(def)
        + more
        + setter(def, field)
        + "\n"
        + assignment(def, field);
  }

  private String setter(Def def, String field) {
    List<History.Write> writes = def.writesTo(field);
    if (writes.isEmpty()) {
      return "";
    }
    History.Write last = writes.get(writes.size() - 1);
    String writer =
        switch (last.writer()) {
          case DECLARATION -> "its declaration";
          case BODY_LET -> "the let";
          case ENCLOSING_LET -> "the enclosing let";
        };
    return ", set by "
        + writer
        + snapshot.now(last.span()).map(at -> " at " + Excerpts.place(at)).orElse("");
  }
}
