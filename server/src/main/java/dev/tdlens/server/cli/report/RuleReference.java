package dev.tdlens.server.cli.report;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.rule.RulePage;

/** The rules' pages as Markdown: what {@code explain} prints and {@code docs/rules.md} holds. */
public final class RuleReference {
  private RuleReference() {}

  /** One line for each rule. */
  public static String list() {
    StringBuilder out = new StringBuilder();
    for (RulePage page : Rules.pages()) {
      out.append("%-27s %-13s %s\n".formatted(page.code(), severity(page), page.summary()));
    }
    return out.toString();
  }

  /** A rule's page, under a heading of the given level, such as {@code ##}. */
  public static String page(RulePage page, String level) {
    String off =
        page.onByDefault() ? "" : " It is off by default; `--enable " + page.code() + "` adds it.";
    return (level + " " + page.code() + "\n\n")
        + (page.summary() + " Severity: " + Report.nameOf(page.severity()) + "." + off + "\n\n")
        + page.reason()
        + (page.hasExamples() ? example("Bad", page.bad()) + example("Good", page.good()) : "");
  }

  public static String whole() {
    StringBuilder out =
        new StringBuilder(
            """
            # Rules

            `tdlens explain RULE` prints one of these pages, and `tdlens explain --all` makes this file.
            [Settings](settings.md) tells how to allow a finding or change a rule's severity.

            | Severity | Meaning |
            |---|---|
            | error | `llvm-tblgen` would reject this or crash on it |
            | warning | `llvm-tblgen` accepts it, and the hazard is proven |
            | info | Likely, but it rests on C++ that tdlens cannot read, or on intent |

            | Rule | Group | Severity | Finds |
            |---|---|---|---|
            """);
    for (RulePage page : Rules.pages()) {
      out.append(
          "| [%s](#%1$s) | %s | %s | %s |\n"
              .formatted(page.code(), page.group().title, severity(page), page.summary()));
    }
    Rules.pages().forEach(page -> out.append('\n').append(page(page, "##")));
    return out + "\n## The backend in the examples\n\n" + code("tablegen", Rules.examplePrelude());
  }

  private static String severity(RulePage page) {
    return Report.nameOf(page.severity()) + (page.onByDefault() ? "" : " (off)");
  }

  private static String example(String title, RulePage.Example example) {
    return "\n"
        + title
        + ":\n"
        + separated("tablegen", example.tablegen())
        + separated("cpp", example.cpp());
  }

  private static String separated(String language, String text) {
    return text.isEmpty() ? "" : "\n" + code(language, text);
  }

  private static String code(String language, String text) {
    return "```" + language + "\n" + text + "```\n";
  }
}
