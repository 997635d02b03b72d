package dev.tdlens.server;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.server.cli.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Lints the example of every rule, and prints nothing. The launcher runs this once, to learn which
 * classes a run loads.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** The one argument is an empty folder to work in. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]).toRealPath();
    for (RulePage page : Rules.pages()) {
      if (page.hasExamples()) {
        Path own = Files.createDirectory(folder.resolve(page.code()));
        Files.writeString(own.resolve("Demo.td"), Rules.examplePrelude() + page.bad().tablegen());
        if (!page.bad().cpp().isEmpty()) {
          Files.writeString(own.resolve("DemoISelLowering.cpp"), page.bad().cpp());
        }
      }
    }
    Writer nowhere = Writer.nullWriter();
    Terminal terminal = new Terminal(nowhere, nowhere, new PrintWriter(nowhere), false, folder);
    System.exit(Main.run(terminal, "lint", "--builtin-includes", "--no-cache", "--enable=all"));
  }
}
