package dev.tdlens.compiler.check.table;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.fault.FaultLog;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Records;
import java.util.List;

/** {@code bad-search-table}. */
public final class BadSearchTable implements Rule {
  static final RulePage PAGE =
      RulePage.ofError(
          "bad-search-table",
          Group.BUILD_ERRORS,
          "A `GenericTable`, `GenericEnum` or `SearchIndex` does not fit its records.",
          """
          These name classes and fields in strings, which nothing checks until the table is generated. A
          table has at least one record, and each record sets each of its `Fields`. A field holds `bit`,
          `bits`, a string, an instruction, an intrinsic, or a member of the enumeration that its `TypeOf_`
          names; an `int` will not do. A key is among the fields, and only a `SearchIndex` can search by a
          string.

          The rule also runs on a root that defines no target.
          """,
          example("int"),
          example("bits<8>"));

  private static String example(String type) {
    return """
        include "llvm/TableGen/SearchableTable.td"
        class SysReg<%s number> { %s Number = number; }
        def STATUS : SysReg<1>;
        def SysRegs : GenericTable {
          let FilterClass = "SysReg";
          let Fields = ["Number"];
        }
        """
        .formatted(type, type);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.SEARCHABLE_TABLES);
  }

  @Override
  public void plan(RulePlan plan) {
    for (String kind : SearchTables.KINDS) {
      plan.each(
          BackendQuestions.DEFS_OF_CLASS.about(kind),
          (def, backend, log) ->
              new SearchTables(backend::defsOf, backend::hasClass, log::add).check(def));
    }
  }

  /** The errors in a root that has no target, for which no rule is run. */
  public static List<Diagnostic> withoutTarget(Records records, Build build) {
    List<BackEnd> stopped = List.of(BackEnd.SEARCHABLE_TABLES);
    FaultLog log = new FaultLog();
    SearchTables tables =
        new SearchTables(
            records::derivedFrom,
            records::hasClass,
            (error, def) -> log.accept(error.stopping(stopped)));
    for (String kind : SearchTables.KINDS) {
      if (build.mayRunAny(stopped) && records.hasClass(kind)) {
        records
            .derivedFrom(kind)
            .forEach(def -> Rejection.check(() -> tables.check(def), malformed -> {}));
      }
    }
    return log.findings();
  }
}
