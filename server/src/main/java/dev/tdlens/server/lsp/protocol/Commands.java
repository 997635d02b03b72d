package dev.tdlens.server.lsp.protocol;

import java.util.List;
import org.eclipse.lsp4j.TextDocumentIdentifier;

/** The commands that the server runs for lenses and code actions. Each takes one argument. */
public final class Commands {
  public static final String RUN_PATTERN = "tdlens.runPattern";
  public static final String SHOW_ROWS = "tdlens.showRows";
  public static final String USE_ROOT = "tdlens.useRoot";

  /** Stands for a code action in a client that takes only commands. */
  public static final String APPLY_EDIT = "tdlens.applyEdit";

  public static final List<String> NAMES = List.of(RUN_PATTERN, SHOW_ROWS, USE_ROOT, APPLY_EDIT);

  /** The argument of {@link #USE_ROOT}; the root is a URI. */
  public record RootChoice(TextDocumentIdentifier textDocument, String root) {}

  private Commands() {}

  /** The client's own command that shows in a panel what one of the server's shows as text. */
  public static String inPanel(String command) {
    return command + "InPanel";
  }
}
