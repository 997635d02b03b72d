package dev.tdlens.compiler.check.table;

import dev.tdlens.compiler.check.rule.FieldPlaces;
import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code bad-instruction-map}. */
public final class BadInstructionMap implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-instruction-map",
          Group.BUILD_ERRORS,
          "An `InstrMapping` relates an instruction to two others, or names a field that one lacks.",
          """
          Instructions with equal `RowFields` form a row, and their `ColFields` choose the column. If a row
          has an instruction in the key column, each value column may hold only one. A copied instruction
          that keeps the name of its row is the usual cause. `KeyCol` and each of `ValueCols` give one value
          for each of the `ColFields`.
          """,
          example("sub"),
          example("dec"));

  private static String example(String row) {
    return """
        class Form<string base, string kind> { string Base = base; string Kind = kind; }
        def SUB : RR<"sub">, Form<"sub", "reg">;
        def SUBI : RI<"subi", simm8>, Form<"sub", "imm">;
        def DEC : RI<"dec", uimm4>, Form<"%s", "imm">;
        def getImmediateForm : InstrMapping {
          let FilterClass = "Form";
          let RowFields = ["Base"];
          let ColFields = ["Kind"];
          let KeyCol = ["reg"];
          let ValueCols = [["imm"]];
        }
        """
        .formatted(row);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.INSTR_INFO);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("InstrMapping"), this::check);
  }

  private void check(Def map, RuleContext backend, FindingLog log) {
    List<String> rowFields = map.strings("RowFields");
    List<String> columnFields = map.strings("ColFields");
    List<List<String>> columns = new ArrayList<>();
    for (Value column : map.list("ValueCols").elements()) {
      if (column instanceof ListValue values) {
        columns.add(values.elements().stream().map(BadInstructionMap::textOf).toList());
      }
    }
    String filter = map.string("FilterClass");
    String each =
        " one value for each of the " + Phrases.count(columnFields.size(), "column field") + ".";
    if (!backend.hasClass(filter)) {
      log.add(
          FieldPlaces.finding(PAGE, "There is no class '" + filter + "'.", map, "FilterClass"),
          map);
    } else if (columns.isEmpty()
        || columns.stream().anyMatch(c -> c.size() != columnFields.size())) {
      log.add(
          FieldPlaces.finding(
              PAGE, "ValueCols needs at least one list, each with" + each, map, "ValueCols"),
          map);
    } else if (map.list("KeyCol").size() < columnFields.size()) {
      log.add(FieldPlaces.finding(PAGE, "KeyCol needs" + each, map, "KeyCol"), map);
    } else if (haveFields(map, backend.defsOf(filter), log)) {
      Map<List<Value>, List<Def>> rows = new LinkedHashMap<>();
      for (Def member : backend.defsOf(filter)) {
        List<Value> row = rowFields.stream().map(member::get).toList();
        rows.computeIfAbsent(row, key -> new ArrayList<>(2)).add(member);
      }
      rows.values().stream()
          .filter(row -> row.size() > 1)
          .forEach(row -> checkRow(map, row, columns, log));
    }
  }

  /**
   * LLVM reads a later column field only where the earlier ones match, so only the first is sure.
   */
  private static boolean haveFields(Def map, List<Def> members, FindingLog log) {
    boolean all = true;
    for (String role : List.of("RowFields", "ColFields")) {
      for (String field :
          map.strings(role).stream()
              .limit(role.equals("RowFields") ? Long.MAX_VALUE : 1)
              .toList()) {
        List<Def> lacking = members.stream().filter(each -> each.find(field) == null).toList();
        if (!lacking.isEmpty()) {
          all = false;
          String message =
              "The field '%s' is missing from %s. Correct its name, or declare it in '%s'."
                  .formatted(field, Phrases.named(lacking), map.string("FilterClass"));
          log.add(
              FieldPlaces.finding(PAGE, message, map, role)
                  .withRelated("this one lacks it", lacking.get(0).span()),
              map);
        }
      }
    }
    return all;
  }

  private static void checkRow(Def map, List<Def> row, List<List<String>> columns, FindingLog log) {
    List<String> fields = map.strings("ColFields");
    Map<List<String>, List<Def>> byColumn =
        row.stream()
            .collect(
                Collectors.groupingBy(
                    each -> fields.stream().map(f -> textOf(each.find(f))).toList()));
    List<Def> keys = byColumn.get(map.strings("KeyCol").subList(0, fields.size()));
    for (List<String> column : keys == null ? List.<List<String>>of() : columns) {
      List<Def> rivals = byColumn.getOrDefault(column, List.of());
      if (keys != null && rivals.size() > 1) {
        Def last = rivals.get(rivals.size() - 1);
        String message =
            "'%s' would map '%s' to each of %s. Give all but one of those another %s."
                .formatted(
                    map.label(),
                    keys.get(0).label(),
                    Phrases.named(rivals),
                    String.join(" or ", map.strings("RowFields")));
        log.add(
            PAGE.finding(message, last.span())
                .withRelated("it has the same row and column", rivals.get(0).span())
                .withRelated("the mapping", map.span()),
            last);
      }
    }
  }

  private static String textOf(@Nullable Value value) {
    return value instanceof StringValue text ? text.value() : String.valueOf(value);
  }
}
