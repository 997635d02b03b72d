package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.render.Places;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A command that works on a root's matcher table. Patterns with errors are reported and left out.
 */
public abstract class MatcherCommand extends RootCommand {
  /** Does the command's own work, and gives its exit status. */
  protected abstract int run(Analysis analysis, MatcherTable table, Places places)
      throws IOException;

  /** Whether it shows anything that the rules work out. */
  protected boolean needsRules() {
    return false;
  }

  @Override
  public final Integer call() throws IOException {
    Analysis analysis = needsRules() ? analyse() : compile();
    int status = reportErrors(analysis);
    MatcherTable table =
        withProgress(analysis::table)
            .orElseThrow(
                () ->
                    new CommandException(
                        terminal().display(root().path())
                            + " defines no Target, so it has no matcher table."));
    tellNotes(root(), analysis);
    if (analysis.mayLackEntries()) {
      terminal().note("the table may lack entries, so its offsets cannot be trusted.");
    }
    if (!table.encoding().equals(analysis.options().release())) {
      terminal()
          .note(
              "the table uses the encoding of "
                  + table.encoding()
                  + ", so its offsets may differ from those of "
                  + analysis.options().release()
                  + ".");
    }
    return Math.max(
        status, run(analysis, table, new Places(analysis.program(), terminal()::display)));
  }

  /** The text of a file that the user gave, or of standard input for {@code -}. */
  final String read(Path given) throws IOException {
    boolean piped = given.toString().equals("-");
    if (!piped && Files.isDirectory(existing(given))) {
      throw new CommandException(given + " is a folder, not a file.");
    }
    return new String(
        piped ? System.in.readAllBytes() : Files.readAllBytes(existing(given)), UTF_8);
  }
}
