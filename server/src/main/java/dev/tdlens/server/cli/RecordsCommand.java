package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.RecordPrinter;
import dev.tdlens.compiler.record.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tdlens records}. */
@Command(description = "Print evaluated defs, as llvm-tblgen does.")
public final class RecordsCommand extends RootCommand {
  @Parameters(
      index = "1..*",
      paramLabel = "NAME",
      description = "The defs to print (default: all).")
  List<String> names = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Analysis evaluation =
        withProgress(m -> new Compiler(workspace().sources()).evaluate(root().options(), m))
            .withoutCaches();
    int status = reportErrors(evaluation);
    Records records = evaluation.records();
    List<Def> defs =
        names.isEmpty() ? records.all() : names.stream().map(name -> find(records, name)).toList();
    new RecordPrinter(records, root().options().release()).printAll(defs, terminal().verbatim());
    terminal().verbatim().flush();
    return status;
  }

  private static Def find(Records records, String name) {
    Def def = records.find(name);
    if (def != null) {
      return def;
    }
    String help =
        records.hasClass(name)
            ? " It is a class, and only defs are printed."
            : Spelling.hint(name, records.all().stream().map(Def::name).toList());
    throw new CommandException("there is no def '" + name + "'." + help);
  }
}
