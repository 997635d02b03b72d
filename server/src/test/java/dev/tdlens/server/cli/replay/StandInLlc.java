package dev.tdlens.server.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.isel.run.trace.LoggedMatch;
import dev.tdlens.server.cli.Session;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a script that stands in for an {@code llc} with debug output. Its log is that of a sample
 * run on the backend in a session, in which the opaque checks come out as the test says.
 */
public final class StandInLlc {
  private final Session session;
  private final Runner runner;
  private final StringBuilder log = new StringBuilder();

  public StandInLlc(Session session) {
    this.session = session;
    Flags flags = new Flags(List.of(), Set.of(), null, null, true);
    Workspace workspace = new Workspace(new Sources(), flags);
    Root root = workspace.rootOf(session.folder().resolve("Demo.td"));
    Analysis analysis = new Compiler(workspace.sources()).compile(root.options(), Monitor.NONE);
    runner =
        new Runner(
            analysis.table(Monitor.NONE).orElseThrow(), analysis.cpp().orElseThrow(), Monitor.NONE);
  }

  /**
   * Adds a function of one block, in which t1 and t2 are arguments and the last node is returned.
   */
  public StandInLlc function(String name, Map<String, Boolean> checks, String... nodes) {
    String last = nodes[nodes.length - 1].substring(0, nodes[nodes.length - 1].indexOf(':'));
    String dump =
        """
        Optimized legalized selection DAG: %%bb.0 '%s:'
        t0: ch,glue = EntryToken
        t1: i32,ch = CopyFromReg t0, Register:i32 %%0
        t2: i32,ch = CopyFromReg t0, Register:i32 %%1
        %s
        t20: ch,glue = CopyToReg t0, Register:i32 $r0, %s
        """
            .formatted(name, String.join("\n", nodes), last);
    log.append("=== " + name + "\n" + dump);
    Run run = runner.run(new Request(Request.Syntax.DUMP, dump, List.of(), checks));
    for (Match match : run.selection().matches()) {
      log.append("ISEL: Starting selection on root node: " + match.node() + "\n");
      if (match.winner() != null) {
        match.visits().stream()
            .filter(visit -> !visit.passed() && LoggedMatch.isCheck(visit.row().step()))
            .forEach(visit -> log.append("  Match failed at index " + visit.row().offset() + "\n"));
        log.append("  Continuing at " + match.winner().offset() + "\nISEL: Match complete!\n");
      }
    }
    return this;
  }

  public String log() {
    return log.toString();
  }

  /** Writes a test and the script, and records the test as {@code recording}. */
  public Session.Outcome record(String flags) throws IOException {
    session.write("tests/a b.ll", "; RUN: llc " + flags + " < %s | FileCheck %s\n");
    return recordWith(session, "cat '" + session.write("log", log()) + "' >&2");
  }

  static Session.Outcome recordWith(Session session, String script) throws IOException {
    assertThat(session.write("llc", "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true))
        .isTrue();
    return session.run(
        "record",
        "--builtin-includes",
        "Demo.td",
        "tests",
        "--llc",
        "llc",
        "--output",
        "recording");
  }
}
