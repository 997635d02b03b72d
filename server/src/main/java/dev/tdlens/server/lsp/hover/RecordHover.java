package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.protocol.Markup;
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
record RecordHover(Card card) {
  static final int FEW = 10;
  static final int MANY = 80;

  private static final int NAMES = 12;
  private static final int VALUES = 5;
  private static final int CLASSES = 8;

  private Records records() {
    return card.snapshot().records().orElseThrow();
  }

  void header(Def def, Markup out) {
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
      Markup out = card.in(Card.Section.RECORDS);
      out.text("Makes " + Excerpts.count(defs.size(), "record", "records") + ".");
      out.tablegen(Excerpts.lines(defs.stream().map(records()::nameOf), defs.size(), NAMES));
    }
  }

  /** The sections on one def: what is known of it as part of the machine, and some fields. */
  void details(Def def, int mostFields) {
    if (def.isA("Instruction")) {
      new InstructionHover(card).write(def);
      new MeaningHover(card).instruction(def);
      new LatencyHover(card).write(def);
    }
    fields(def, mostFields);
  }

  /** Where not all fit, dags come first, and then those that a {@code let} has set. */
  private void fields(Def def, int most) {
    List<Layout.Field> fields = new ArrayList<>(def.layout().fields());
    if (fields.size() > most) {
      Set<Layout.Field> set =
          fields.stream().filter(field -> wasLet(def, field.name())).collect(Collectors.toSet());
      fields.sort(
          Comparator.comparing((Layout.Field field) -> field.type() != Type.DAG)
              .thenComparing(field -> !set.contains(field)));
    }
    Stream<String> lines = fields.stream().map(f -> f.type() + " " + assignment(def, f.name()));
    card.in(Card.Section.FIELDS).tablegen(Excerpts.lines(lines, fields.size(), most));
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
    Value value = valueOf(def, field);
    String text =
        value instanceof BitsValue bits
                && bits.width() > Byte.SIZE
                && bits.width() <= Long.SIZE
                && bits.toLong().isPresent()
            ? "0x" + Long.toHexString(bits.toLong().getAsLong())
            : value.toText(records());
    return field + " = " + Excerpts.shorten(text) + ";";
  }

  /** The final values of a field in some defs, and what set each. */
  void field(String field, List<Def> defs) {
    Map<Value, List<Def>> byValue = new LinkedHashMap<>();
    defs.stream()
        .filter(def -> def.find(field) != null)
        .forEach(
            def ->
                byValue.computeIfAbsent(valueOf(def, field), unused -> new ArrayList<>()).add(def));
    Markup out = card.in(Card.Section.FINAL_VALUE);
    byValue.values().stream().limit(VALUES).forEach(alike -> finalValue(field, alike, out));
    out.text(byValue.size() > VALUES ? "and " + (byValue.size() - VALUES) + " more" : "");
  }

  private void finalValue(String field, List<Def> alike, Markup out) {
    Def def = alike.get(0);
    String more = alike.size() > 1 ? " and " + (alike.size() - 1) + " more" : "";
    Markup.Phrase origin = card.phrase().text("In " + def.label() + more);
    addSetter(def.writesTo(field), origin);
    out.tablegen(assignment(def, field)).paragraph(origin.text("."));
  }

  private void addSetter(List<History.Write> writes, Markup.Phrase origin) {
    if (writes.isEmpty()) {
      return;
    }
    History.Write last = writes.get(writes.size() - 1);
    String writer =
        switch (last.writer()) {
          case DECLARATION -> "its declaration";
          case BODY_LET -> "the let";
          case ENCLOSING_LET -> "the enclosing let";
        };
    card.place(origin.text(", set by " + writer), " at ", last.span());
  }
}
