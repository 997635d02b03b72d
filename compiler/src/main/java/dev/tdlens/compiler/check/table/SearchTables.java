package dev.tdlens.compiler.check.table;

import dev.tdlens.compiler.check.rule.FieldPlaces;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks searchable tables. It reads nothing but records, so it needs no target. */
record SearchTables(
    Function<String, List<Def>> defsOf,
    Predicate<String> hasClass,
    BiConsumer<Diagnostic, Def> log) {
  static final List<String> KINDS = List.of("GenericEnum", "GenericTable", "SearchIndex");

  void check(Def def) {
    if (def.isA("GenericEnum")) {
      checkEnumeration(def);
    } else if (def.isA("GenericTable")) {
      checkTable(def);
    } else if (isGiven(def, "Table") && isGiven(def, "Key")) {
      checkKey(def.def("Table"), def, "Key", "EarlyOut");
    }
  }

  private void checkEnumeration(Def enumeration) {
    List<Def> members = hasFilter(enumeration) ? membersOf(enumeration) : List.of();
    for (String role : List.of("NameField", "ValueField")) {
      String field = enumeration.isSet(role) ? enumeration.string(role) : "";
      if (!field.isEmpty() && isInSome(enumeration, role, field, members)) {
        for (Def member : members) {
          Value value = member.find(field);
          boolean isName = role.equals("NameField");
          if (isName ? !(value instanceof StringValue) : !isNumber(value)) {
            String message =
                "'%s' is in '%s', so its %s must be %s."
                    .formatted(
                        member.label(),
                        enumeration.label(),
                        field,
                        isName ? "a string" : "a number");
            onRow(member, message, enumeration);
          }
        }
      }
    }
  }

  private void checkTable(Def table) {
    if (!hasFilter(table) || !isGiven(table, "Fields")) {
      return;
    }
    List<Def> rows = rowsOf(table);
    if (rows.isEmpty()) {
      String message =
          "'%s' has no rows, since no def of '%s' is there to fill it. Add one, or remove the table."
              .formatted(table.label(), table.string("FilterClass"));
      report(table, "FilterClass", message);
      return;
    }
    if (table.find("FilterClassField") instanceof StringValue filter) {
      if (!isInSome(table, "FilterClassField", filter.value(), rows)) {
        return;
      }
      for (Def row : rows) {
        if (!(row.find(filter.value()) instanceof BitValue)) {
          String message =
              "%s decides whether '%s' is in '%s', so it must be a bit that is 0 or 1.";
          onRow(row, message.formatted(filter.value(), row.label(), table.label()), table);
        }
      }
    }
    table.strings("Fields").forEach(field -> checkColumn(table, field, rows));
    if (table.isSet("PrimaryKey")) {
      isGiven(table, "PrimaryKeyName");
      checkKey(table, table, "PrimaryKey", "PrimaryKeyEarlyOut");
    }
  }

  private void checkColumn(Def table, String field, List<Def> rows) {
    Value type = table.find("TypeOf_" + field);
    Def enumeration = type instanceof StringValue name ? enumerationNamed(name.value()) : null;
    if (type != null
        && enumeration == null
        && !(type instanceof StringValue name && name.value().equals("code"))) {
      String message = "TypeOf_%s is %s, but must be \"code\" or the name of a GenericEnum.";
      report(table, "TypeOf_" + field, message.formatted(field, type));
    } else if (isInSome(table, "Fields", field, rows)) {
      String memberClass = enumeration == null ? null : enumeration.string("FilterClass");
      for (Def row : rows) {
        Value value = row.find(field);
        if (value == null || value == UnsetValue.UNSET || isPartlyUnset(value)) {
          String message = "'%s' is a row of '%s', but leaves %s unset. Give it a value.";
          onRow(row, message.formatted(row.label(), table.label(), field), table);
        } else if (memberClass != null && hasClass.test(memberClass)) {
          if (!(value instanceof Def member && member.isA(memberClass))) {
            String message = "The %s of '%s' is %s, but '%s' needs a def of '%s' there.";
            onRow(
                row,
                message.formatted(field, row.label(), value, table.label(), memberClass),
                table);
          }
        } else if (memberClass == null && !isPlain(value)) {
          onColumn(table, field, row, value);
          return;
        }
      }
    }
  }

  private void onColumn(Def table, String field, Def row, Value value) {
    String remedy =
        value instanceof Def
            ? "Name a GenericEnum for it in `string TypeOf_" + field + "`."
            : "Declare it as bits<n>, a bit or a string.";
    String message =
        "'%s' cannot hold %s, whose type is %s. %s"
            .formatted(table.label(), field, value.type(), remedy);
    List<History.Write> writes = row.writesTo(field);
    Span place = writes.isEmpty() ? row.span() : writes.get(0).span();
    log.accept(
        BadSearchTable.PAGE.finding(message, place).withRelated("the table", table.span()), table);
  }

  private void checkKey(Def table, Def index, String keyField, String earlyOutField) {
    List<String> fields = table.strings("Fields");
    List<String> key = index.strings(keyField);
    List<Def> rows = rowsOf(table);
    for (String field : key) {
      Value sample = rows.isEmpty() ? null : rows.get(0).find(field);
      String problem = null;
      if (!fields.contains(field)) {
        problem =
            "is not among the Fields of '" + table.label() + "'." + Spelling.hint(field, fields);
      } else if (sample instanceof BitsValue bits && bits.width() > Long.SIZE) {
        problem = "has " + bits.width() + " bits, and a key can have 64.";
      } else if (sample instanceof StringValue && index == table) {
        problem = "is a string, which a PrimaryKey cannot search by. Use a SearchIndex for it.";
      } else if (sample instanceof StringValue
          && field.equals(key.get(0))
          && index.bit(earlyOutField)) {
        problem = "is a string, so the search cannot end early. Remove " + earlyOutField + ".";
      }
      if (problem != null) {
        report(index, keyField, "The key '" + field + "' " + problem);
      }
    }
  }

  private List<Def> membersOf(Def owner) {
    return defsOf.apply(owner.string("FilterClass"));
  }

  private List<Def> rowsOf(Def table) {
    return table.find("FilterClassField") instanceof StringValue filter
        ? membersOf(table).stream()
            .filter(row -> row.find(filter.value()) != BitValue.ZERO)
            .toList()
        : membersOf(table);
  }

  private @Nullable Def enumerationNamed(String name) {
    return defsOf.apply("GenericEnum").stream()
        .filter(each -> each.isNamed(name))
        .findFirst()
        .orElse(null);
  }

  // These three report what they find lacking.

  private boolean isGiven(Def owner, String field) {
    if (owner.get(field) == UnsetValue.UNSET) {
      report(owner, field, "'" + owner.label() + "' needs its " + field + " set.");
    }
    return owner.isSet(field);
  }

  private boolean hasFilter(Def owner) {
    if (!isGiven(owner, "FilterClass")) {
      return false;
    }
    String name = owner.string("FilterClass");
    if (!hasClass.test(name)) {
      report(owner, "FilterClass", "There is no class '" + name + "'. Correct the name.");
    }
    return hasClass.test(name);
  }

  private boolean isInSome(Def owner, String role, String field, List<Def> rows) {
    if (rows.isEmpty() || rows.stream().anyMatch(row -> row.find(field) != null)) {
      return true;
    }
    List<String> known = rows.get(0).layout().fields().stream().map(Layout.Field::name).toList();
    String message =
        "No def of '%s' has a field '%s'.".formatted(owner.string("FilterClass"), field);
    Diagnostic finding =
        FieldPlaces.finding(
            BadSearchTable.PAGE, message + Spelling.hint(field, known), owner, role);
    log.accept(finding.withRelated("one of them", rows.get(0).span()), owner);
    return false;
  }

  private static boolean isNumber(@Nullable Value value) {
    return value instanceof IntValue || (value instanceof BitsValue && !isPartlyUnset(value));
  }

  private static boolean isPartlyUnset(Value value) {
    return value instanceof BitsValue bits
        && IntStream.range(0, bits.width()).anyMatch(i -> bits.get(i) == UnsetValue.UNSET);
  }

  private static boolean isPlain(Value value) {
    return value instanceof Def def
        ? def.isA("Instruction") || def.isA("Intrinsic")
        : !(value instanceof IntValue || value instanceof ListValue || value instanceof DagValue);
  }

  private void report(Def owner, String field, String message) {
    log.accept(FieldPlaces.finding(BadSearchTable.PAGE, message, owner, field), owner);
  }

  private void onRow(Def row, String message, Def owner) {
    log.accept(
        BadSearchTable.PAGE
            .finding(message, row.span())
            .withRelated("it is needed here", owner.span()),
        row);
  }
}
