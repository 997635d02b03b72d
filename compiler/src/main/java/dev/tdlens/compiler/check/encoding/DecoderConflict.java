package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.encoding.Ambiguities;
import dev.tdlens.compiler.machine.encoding.BitPattern;
import dev.tdlens.compiler.machine.encoding.DecoderTable;
import dev.tdlens.compiler.machine.encoding.DecoderTable.Entry;
import dev.tdlens.compiler.machine.encoding.DecoderTable.Sharing;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.release.McTrait;
import dev.tdlens.grammar.text.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code decoder-conflict}. */
public final class DecoderConflict implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "decoder-conflict",
          Group.BUILD_ERRORS,
          Severity.ERROR,
          true,
          "The disassembler cannot tell two instructions apart.",
          """
          `-gen-disassembler` makes one table for each `DecoderNamespace`, hardware mode and size,
          and divides it by fixed bits until one instruction is left. Predicates do not help it.
          The finding shows both bit patterns, with a dot for an open bit, and a word that matches
          both. A special case of a more general encoding is no conflict.

          If an opcode was copied, correct it. For a second spelling of one instruction, write an
          `InstAlias` or set `isAsmParserOnly`. For a twin that only selection needs, set
          `isCodeGenOnly`. Instructions of subtargets that exclude each other need a
          `DecoderNamespace` each.

          Before LLVM 21 the run prints the conflict and succeeds with a table that lacks the
          instructions, so there it is a warning.
          """,
          example("0x7000"),
          example("0x7001"));

  private static final Question<List<DecoderTable>> TABLES =
      RuleContext.question("decoder tables", DecoderConflict::sortIntoTables);

  private static Example example(String bits) {
    return EncodingQuestions.example(
        """
        def HALT : Word<(outs), (ins), "halt"> { let Inst = 0x7000; }
        def WAIT : Word<(outs), (ins), "wait"> { let Inst = %s; }
        """
            .formatted(bits));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.DISASSEMBLER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(TABLES, this::check);
  }

  private static List<DecoderTable> sortIntoTables(RuleContext backend) {
    String level =
        backend.build().possibleRunsOf(BackEnd.DISASSEMBLER).stream()
            .flatMap(run -> run.valueOf("-suppress-per-hwmode-duplicates").stream())
            .findFirst()
            .orElse("");
    Sharing sharing =
        switch (level) {
          case "O1" -> Sharing.MODES_OF_THE_NAMESPACE;
          case "O2" -> Sharing.DEFAULT_MODE;
          default -> Sharing.EVERY_MODE;
        };
    DecoderTable.Sorter sorter =
        new DecoderTable.Sorter(backend.defsOf("EncodingByHwMode"), sharing);
    backend.ask(EncodingQuestions.DECODED).forEach(sorter::add);
    return sorter.tables();
  }

  private void check(DecoderTable table, RuleContext backend, FindingLog log) {
    for (List<Entry> group : Ambiguities.in(table, backend.release())) {
      Map<Entry, Entry> rivals = rivalsIn(group);
      rivals.forEach(
          (entry, rival) ->
              report(entry, clash(entry, rival, table.key()), List.of(rival), backend, log));
      if (rivals.isEmpty()) {
        List<Entry> others = group.subList(0, group.size() - 1);
        Entry last = group.get(others.size());
        report(last, tangle(last, others), others, backend, log);
      }
    }
  }

  /**
   * For each entry, an earlier one that takes its words. Equal patterns are the likely cause of the
   * whole group, so they alone are named if there are any.
   */
  private static Map<Entry, Entry> rivalsIn(List<Entry> group) {
    Map<Entry, Entry> rivals = new LinkedHashMap<>();
    Map<BitPattern, Entry> firstWith = new HashMap<>();
    for (Entry entry : group) {
      Entry twin = firstWith.putIfAbsent(entry.pattern(), entry);
      if (twin != null) {
        rivals.put(entry, twin);
      }
    }
    for (int i = rivals.isEmpty() ? 1 : group.size(); i < group.size(); i++) {
      Entry entry = group.get(i);
      group.subList(0, i).stream()
          .filter(earlier -> earlier.pattern().overlaps(entry.pattern()))
          .findFirst()
          .ifPresent(rival -> rivals.put(entry, rival));
    }
    return rivals;
  }

  private static String clash(Entry entry, Entry rival, DecoderTable.Key table) {
    Encoding own = entry.encoding();
    Encoding other = rival.encoding();
    String mode = own.mode() == null && other.mode() == null ? "" : " in mode " + table.mode();
    String advice =
        Objects.equals(own.def().find("Predicates"), other.def().find("Predicates"))
            ? "Change the bits of one. If both are one instruction, make this an InstAlias or set isCodeGenOnly."
            : "Predicates do not separate them: change the bits of one, or give it a DecoderNamespace.";
    return "The disassembler cannot tell %s (%s) from %s (%s)%s: the word %s matches both. %s"
        .formatted(
            own.title(),
            entry.pattern(),
            other.title(),
            rival.pattern(),
            mode,
            entry.pattern().wordSharedWith(rival.pattern()),
            advice);
  }

  private static String tangle(Entry entry, List<Entry> others) {
    return "No word matches both %s (%s) and any of the %d instructions that are listed with it, but LLVM finds no field that divides them. Give one of them a DecoderNamespace."
        .formatted(entry.encoding().title(), entry.pattern(), others.size());
  }

  private static void report(
      Entry entry, String message, List<Entry> others, RuleContext backend, FindingLog log) {
    Severity severity =
        backend.release().has(McTrait.FATAL_CONFLICTS)
            ? Severity.ERROR
            : backend.build().runs(BackEnd.DISASSEMBLER) ? Severity.WARNING : Severity.INFO;
    Diagnostic finding = Diagnostic.of(PAGE.code(), severity, message, placeOf(entry));
    for (Entry other : others) {
      String note = other.encoding().title() + " is " + other.pattern();
      finding = finding.withRelated(note, placeOf(other));
    }
    EncodingQuestions.report(entry.encoding(), finding, log);
  }

  /** An opcode is given where a multiclass is used, and seldom inside it. */
  private static Span placeOf(Entry entry) {
    List<Span> locations = entry.encoding().def().locations();
    return locations.get(locations.size() - 1);
  }
}
