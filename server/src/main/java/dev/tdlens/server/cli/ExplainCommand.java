package dev.tdlens.server.cli;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.server.cli.report.RuleReference;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tdlens explain}. */
@Command(description = "Print a rule's page, or list the rules.")
public final class ExplainCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "RULE",
      description = "A rule, such as shadowed-pattern.")
  @Nullable String rule;

  @Option(names = "--all", description = "Print the whole rule reference, as Markdown.")
  boolean all;

  @Override
  public Integer call() throws IOException {
    String text;
    if (rule != null) {
      text = RuleReference.page(find(rule), "#");
    } else {
      text = all ? RuleReference.whole() : RuleReference.list();
    }
    terminal().out().write(text);
    return ExitStatus.CLEAN;
  }

  private static RulePage find(String code) {
    return Rules.page(code)
        .orElseThrow(() -> noSuchRule(code, Rules.pages().stream().map(RulePage::code).toList()));
  }

  static CommandException noSuchRule(String code, List<String> known) {
    return new CommandException(
        "there is no rule '%s'.%s 'tdlens explain' lists the rules."
            .formatted(code, Spelling.hint(code, known)));
  }
}
