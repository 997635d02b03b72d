package dev.tdlens.server.rules;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The backend of the rules' pages, with patterns that a test edits as an editor would. */
final class Bench {
  private static final Path ROOT = Path.of("/unsaved/Demo.td").toAbsolutePath();

  private final Sources sources = new Sources();
  private final Compiler compiler = new Compiler(sources);

  /** Sets the C++ of the backend's lowering, for the next analysis. */
  Bench withCpp(String text) {
    sources.open(ROOT.resolveSibling("DemoISelLowering.cpp"), text);
    return this;
  }

  Analysis analyse(String patterns) {
    sources.open(ROOT, Rules.examplePrelude() + patterns);
    Flags builtin = new Flags(List.of(), Set.of(), null, null, true);
    return compiler.analyse(new Workspace(sources, builtin).asRoot(ROOT).options(), Monitor.NONE);
  }

  /** Each diagnostic with its place, sorted. */
  static List<String> describe(Analysis analysis) {
    return analysis.diagnostics().stream()
        .map(found -> analysis.program().locate(found.span()) + " " + found.message())
        .sorted()
        .toList();
  }
}
