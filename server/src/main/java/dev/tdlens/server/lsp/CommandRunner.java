package dev.tdlens.server.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.tdlens.server.lsp.panel.PatternReports;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.Refusal;
import dev.tdlens.server.lsp.protocol.ScratchFiles;
import dev.tdlens.server.lsp.session.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.ShowDocumentResult;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Runs the server's {@link Commands}. */
final class CommandRunner {
  private static final Gson GSON = new MessageJsonHandler(Map.of()).getGson();

  private final Requests requests;

  CommandRunner(Requests requests) {
    this.requests = requests;
  }

  CompletableFuture<Object> run(ExecuteCommandParams params) {
    List<Object> arguments = params.getArguments();
    if (arguments == null
        || arguments.size() != 1
        || !(arguments.get(0) instanceof JsonObject argument)) {
      return Requests.refuse(ResponseErrorCode.InvalidParams, "A command takes one object.");
    }
    return switch (params.getCommand()) {
      case Commands.RUN_PATTERN -> show("run.txt", argument, PatternReports::runs);
      case Commands.RUN_EXAMPLE -> show("run.txt", argument, PatternReports::example);
      case Commands.SHOW_ROWS -> show("rows.txt", argument, PatternReports::rows);
      case Commands.USE_ROOT -> useRoot(GSON.fromJson(argument, Commands.RootChoice.class));
      case Commands.APPLY_EDIT ->
          requests.run(open -> apply(open, GSON.fromJson(argument, WorkspaceEdit.class)));
      default ->
          Requests.refuse(
              ResponseErrorCode.InvalidParams, "There is no command " + params.getCommand() + ".");
    };
  }

  private static boolean apply(Connection open, WorkspaceEdit edit) {
    if (!open.editor().can(ClientAbility.APPLY_EDIT)) {
      throw new Refusal("This editor does not take edits from the server.");
    }
    Future<ApplyWorkspaceEditResponse> unused =
        open.client().applyEdit(new ApplyWorkspaceEditParams(edit));
    return true;
  }

  private CompletableFuture<Object> useRoot(Commands.RootChoice choice) {
    String file = choice.textDocument().getUri();
    String root = choice.root();
    Requests.require(file);
    Requests.require(root);
    return requests.run(
        open -> {
          if (!open.session().chooseRoot(open.path(file), open.path(root))) {
            throw new Refusal("That root does not include this file.");
          }
          return root;
        });
  }

  /** Opens a report as a document where the client can, and shows it as a message otherwise. */
  private CompletableFuture<Object> show(
      String name, JsonObject argument, BiFunction<Snapshot, Integer, String> report) {
    TextDocumentPositionParams place = GSON.fromJson(argument, TextDocumentPositionParams.class);
    return requests
        .withTable(
            place.getTextDocument().getUri(),
            requests.placed(place, (editor, snapshot, at) -> report.apply(snapshot, at)))
        .thenApply(
            text -> {
              requests.notified(open -> show(open, name, text));
              return text;
            });
  }

  private static void show(Connection open, String name, String text) {
    if (open.editor().can(ClientAbility.SHOW_DOCUMENT)) {
      Path file = ScratchFiles.write(ScratchFiles.newFolder().resolve(name), text);
      Future<ShowDocumentResult> unused =
          open.client().showDocument(new ShowDocumentParams(file.toUri().toString()));
    } else {
      open.client().showMessage(new MessageParams(MessageType.Info, text));
    }
  }
}
