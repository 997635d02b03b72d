package dev.tdlens.server.lsp.protocol;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;

/** What a client may or may not support, with the place where its initialize request says so. */
public enum ClientAbility {
  MARKDOWN_HOVER("capabilities.textDocument.hover.contentFormat"),
  /** The kinds that came after the first version of the protocol. */
  LATER_COMPLETION_KINDS("capabilities.textDocument.completion.completionItemKind"),
  NESTED_SYMBOLS("capabilities.textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
  CODE_ACTION_LITERALS("capabilities.textDocument.codeAction.codeActionLiteralSupport"),
  DISABLED_ACTIONS("capabilities.textDocument.codeAction.disabledSupport"),
  PREPARE_RENAME("capabilities.textDocument.rename.prepareSupport"),
  PARAMETER_OFFSETS(
      "capabilities.textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport"),
  RELATED_INFORMATION("capabilities.textDocument.publishDiagnostics.relatedInformation"),
  DIAGNOSTIC_TAGS("capabilities.textDocument.publishDiagnostics.tagSupport"),
  APPLY_EDIT("capabilities.workspace.applyEdit"),
  WATCHED_FILES("capabilities.workspace.didChangeWatchedFiles.dynamicRegistration"),
  REFRESH_TOKENS("capabilities.workspace.semanticTokens.refreshSupport"),
  REFRESH_LENSES("capabilities.workspace.codeLens.refreshSupport"),
  REFRESH_HINTS("capabilities.workspace.inlayHint.refreshSupport"),
  PROGRESS("capabilities.window.workDoneProgress"),
  SHOW_DOCUMENT("capabilities.window.showDocument.support"),
  /** The client draws the status item and the panels itself. */
  PANELS("initializationOptions.panels");

  private final String path;

  ClientAbility(String path) {
    this.path = path;
  }

  public static Set<ClientAbility> of(InitializeParams params) {
    JsonElement json = new MessageJsonHandler(Map.of()).getGson().toJsonTree(params);
    return Arrays.stream(values())
        .filter(ability -> ability.isIn(json))
        .collect(Collectors.toUnmodifiableSet());
  }

  private boolean isIn(JsonElement params) {
    JsonElement value = params;
    for (String key : path.split("\\.", -1)) {
      value = value instanceof JsonObject object ? object.get(key) : null;
    }
    if (value instanceof JsonArray formats) {
      // They are in the order of preference.
      return !formats.isEmpty() && formats.get(0).equals(new JsonPrimitive(MarkupKind.MARKDOWN));
    }
    return value instanceof JsonObject || new JsonPrimitive(true).equals(value);
  }
}
