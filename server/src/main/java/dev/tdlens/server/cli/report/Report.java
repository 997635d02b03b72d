package dev.tdlens.server.cli.report;

import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.server.workspace.Finding;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** Renders findings in one format. */
public interface Report {
  void write(List<Finding> findings, Writer out) throws IOException;

  /** A severity as users read and write it. */
  static String nameOf(Severity severity) {
    return severity.name().toLowerCase(Locale.ROOT);
  }
}
