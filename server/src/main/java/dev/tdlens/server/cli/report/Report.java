package dev.tdlens.server.cli.report;

import dev.tdlens.compiler.diagnostic.Severity;
import java.util.Locale;

/** Renders findings in one format. */
public interface Report {

  /** A severity as users read and write it. */
  static String nameOf(Severity severity) {
    return severity.name().toLowerCase(Locale.ROOT);
  }
}
