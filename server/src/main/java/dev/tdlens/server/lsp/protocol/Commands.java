package dev.tdlens.server.lsp.protocol;

import com.google.gson.Gson;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.eclipse.lsp4j.TextDocumentIdentifier;

/** The commands that the server runs for lenses and code actions. Each takes one argument. */
public final class Commands {
  public static final String RUN_PATTERN = "tdlens.runPattern";
  public static final String RUN_EXAMPLE = "tdlens.runExample";
  public static final String SHOW_ROWS = "tdlens.showRows";
  public static final String USE_ROOT = "tdlens.useRoot";

  /** Stands for a code action in a client that takes only commands. */
  public static final String APPLY_EDIT = "tdlens.applyEdit";

  public static final List<String> NAMES =
      List.of(RUN_PATTERN, RUN_EXAMPLE, SHOW_ROWS, USE_ROOT, APPLY_EDIT);

  /** The command of a client with panels that shows the row at an offset. */
  public static final String SHOW_OFFSET = "tdlens.showOffset";

  /** The argument of {@link #USE_ROOT}; the root is a URI. */
  public record RootChoice(TextDocumentIdentifier textDocument, String root) {}

  private Commands() {}

  /** The client's own command that shows in a panel what one of the server's shows as text. */
  public static String inPanel(String command) {
    return command + "InPanel";
  }

  /** The address of a link in a hover that runs one of the client's commands. */
  public static String link(String command, Object argument) {
    // VS Code decodes the address twice, so the JSON itself holds no percent sign.
    String json = new Gson().toJson(List.of(argument)).replace("%", "\\u0025");
    return "command:"
        + command
        + "?"
        + URLEncoder.encode(json, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
