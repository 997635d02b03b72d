package dev.tdlens.server.lsp.rename;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.eval.operator.PosixSyntax;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.protocol.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Refuses a rename where one of LLVM's back ends would read the old name in a string, or would miss
 * a field that it knows by name. Evaluation sees none of this.
 */
final class NamesInStrings {
  /** For each class of LLVM's, its fields that name fields of the records that it lists. */
  private static final Map<String, Set<String>> COLUMNS =
      Map.of(
          "GenericTable", Set.of("Fields", "PrimaryKey", "FilterClassField"),
          "GenericEnum", Set.of("NameField", "ValueField", "FilterClassField"),
          "SearchIndex", Set.of("Key"),
          "SearchableTable", Set.of("SearchableFields", "EnumNameField", "EnumValueField"),
          "InstrMapping", Set.of("RowFields", "ColFields"));

  /** LLVM leaves it to the backend to declare these fields of an instruction. */
  private static final Set<String> ENCODING_FIELDS = Set.of("Inst", "SoftFail");

  /** A table's field with this prefix gives the type of a column, which may be an enum's def. */
  private static final String COLUMN_TYPE = "TypeOf_";

  private final Renaming renaming;
  private final Analysis before;
  private final Analysis after;

  /** The two must have the same records in the same order. */
  NamesInStrings(Renaming renaming, Analysis before, Analysis after) {
    this.renaming = renaming;
    this.before = before;
    this.after = after;
  }

  void check() {
    switch (renaming.symbol().kind()) {
      case DEF ->
          Optional.ofNullable(before.records().find(renaming.from())).ifPresent(this::checkDef);
      case CLASS -> checkClass();
      case FIELD -> checkField();
      default -> {}
    }
  }

  private void checkDef(Def renamed) {
    String prefix =
        renamed.find("Namespace") instanceof StringValue space && !space.value().isEmpty()
            ? Pattern.quote(space.value() + "::")
            : "Predicate_";
    Pattern inCpp = Pattern.compile("\\b" + prefix + renaming.from() + "(RegClass(ID)?)?\\b");
    for (Def def : after.records().all()) {
      FieldParts.forEach(
          def,
          (field, part) -> {
            if (part instanceof DagValue dag) {
              checkSet(dag, renamed);
            } else if (part instanceof StringValue text && text.value().contains(renaming.from())) {
              if (inCpp.matcher(text.value()).find()
                  || (field.startsWith(COLUMN_TYPE) && text.value().equals(renaming.from()))) {
                throw spelt(def, field);
              }
            }
          });
    }
  }

  /** Two of the operators that make sets of defs pick them by their names. */
  private void checkSet(DagValue dag, Def renamed) {
    if (!(dag.operator() instanceof Def operator)) {
      return;
    }
    if (operator.isNamed("instregex") && renamed.isA("Instruction")) {
      if (matches(dag, renaming.from()) != matches(dag, renaming.to())) {
        String change = matches(dag, renaming.from()) ? "no longer" : "then";
        throw renaming.refusal(
            "the regular expression at " + placeOf(dag) + " would " + change + " match it");
      }
    } else if (operator.isNamed("sequence") && counts(dag, renaming.from())) {
      throw renaming.refusal("the sequence at " + placeOf(dag) + " spells its name");
    }
  }

  /** An instregex matches the start of a name. */
  private boolean matches(DagValue expressions, String name) {
    for (Value each : expressions.arguments()) {
      if (each instanceof StringValue text
          && regex(text.value(), expressions).matcher(name).lookingAt()) {
        return true;
      }
    }
    return false;
  }

  private Pattern regex(String posix, DagValue place) {
    try {
      return PosixSyntax.compile(posix);
    } catch (PatternSyntaxException unreadable) {
      throw renaming.refusal("the regular expression at " + placeOf(place) + " is not valid");
    }
  }

  /** Whether a name is among those of a dag such as {@code (sequence "R%u", 0, 7)}. */
  private static boolean counts(DagValue sequence, String name) {
    if (sequence.size() < 3
        || !(sequence.argument(0) instanceof StringValue format)
        || !(sequence.argument(1) instanceof IntValue first)
        || !(sequence.argument(2) instanceof IntValue last)) {
      return false;
    }
    Matcher number =
        Pattern.compile(
                Pattern.quote(format.value()).replaceFirst("%\\d*[udi]", "\\\\E(\\\\d{1,18})\\\\Q"))
            .matcher(name);
    if (!number.matches() || number.groupCount() == 0) {
      return false;
    }
    long value = Long.parseLong(number.group(1));
    return Math.min(first.value(), last.value()) <= value
        && value <= Math.max(first.value(), last.value());
  }

  private void checkClass() {
    for (Def table : tables()) {
      if (table.find("FilterClass") instanceof StringValue rows
          && rows.value().equals(renaming.from())) {
        throw spelt(table, "FilterClass");
      }
    }
  }

  private void checkField() {
    String field = renaming.from();
    for (Def def : after.records().all()) {
      boolean known =
          ENCODING_FIELDS.contains(field)
              ? OperandMentions.isEncoding(def)
              : field.startsWith(COLUMN_TYPE)
                  && (def.isA("GenericTable") || def.isA("SearchableTable"));
      if (known && hasLost(def, field)) {
        throw renaming.refusal("llvm-tblgen looks for it in " + Renaming.describe(after, def));
      }
    }
    for (Def table : tables()) {
      FieldParts.forEach(
          table,
          (list, part) -> {
            if (part.equals(StringValue.of(field))
                && COLUMNS.entrySet().stream()
                    .anyMatch(kind -> table.isA(kind.getKey()) && kind.getValue().contains(list))
                && rowsOf(table).stream().anyMatch(row -> hasLost(row, field))) {
              throw spelt(table, list);
            }
          });
    }
  }

  private List<Def> tables() {
    return COLUMNS.keySet().stream()
        .sorted()
        .flatMap(kind -> after.records().derivedFrom(kind).stream())
        .toList();
  }

  private List<Def> rowsOf(Def table) {
    Def filtered = table.isA("SearchIndex") && table.find("Table") instanceof Def own ? own : table;
    return filtered.find("FilterClass") instanceof StringValue rows
        ? after.records().derivedFrom(rows.value())
        : List.of(table);
  }

  private boolean hasLost(Def def, String field) {
    return def.find(field) == null
        && before.records().all().get(after.records().idOf(def)).find(field) != null;
  }

  private Refusal spelt(Def def, String field) {
    return renaming.refusal("it is spelt out in " + Renaming.describe(after, def, field));
  }

  private String placeOf(DagValue dag) {
    return Excerpts.place(after.program().locate(dag.span()));
  }
}
