package dev.tdlens.compiler.check.code;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternParts;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.text.SourceFile;

/**
 * A piece of C++ in a def.
 *
 * @param code the text with its comments and strings blank
 */
record Snippet(Def def, Kind kind, String text, CodeText code) {
  /** Where the generated selector puts a piece, which decides the variables that it can use. */
  enum Kind {
    IMMEDIATE("PatFrags", "ImmediateCode", "the predicate of an ImmLeaf"),
    NODE("PatFrags", "PredicateCode", "the predicate of a PatFrag or PatLeaf"),
    TRANSFORM("SDNodeXForm", "XFormFunction", "an SDNodeXForm"),
    CONDITION("Predicate", "CondString", "the condition of a Predicate");

    final String className;
    final String field;
    final String description;

    Kind(String className, String field, String description) {
      this.className = className;
      this.field = field;
      this.description = description;
    }
  }

  /** Plans a check on each piece. */
  static void each(RulePlan plan, RulePlan.Inspection<Snippet, FindingLog> check) {
    for (Kind kind : Kind.values()) {
      plan.each(
          BackendQuestions.DEFS_OF_CLASS.about(kind.className),
          (def, backend, report) -> {
            if (def.find(kind.field) instanceof StringValue text && !text.value().isBlank()) {
              CodeText code =
                  new CodeText(new SourceFile(def.span().anchor().path(), text.value()));
              check.check(new Snippet(def, kind, text.value(), code), backend, report);
            }
          });
    }
  }

  void report(RulePage page, String message, RuleContext backend, FindingLog log) {
    log.add(weighed(page.finding(message, def.span()), def, backend), def);
  }

  /** The C++ of a def that no pattern uses does not reach the compiler yet. */
  static Diagnostic weighed(Diagnostic finding, Def def, RuleContext backend) {
    return PatternParts.isUsed(def, backend)
        ? finding
        : finding.withSeverity(Severity.INFO).saying(" That does no harm until a pattern uses it.");
  }

  String subject() {
    return "The C++ of '" + def.label() + "'";
  }
}
