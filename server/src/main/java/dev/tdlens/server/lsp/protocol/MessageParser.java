package dev.tdlens.server.lsp.protocol;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.MessageIssue;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * Parses the client's messages so that a bad one costs only itself, and gets the error that the
 * protocol names for it. LSP4J answers a request for which a {@link MessageIssueException} is
 * thrown here.
 */
public final class MessageParser extends MessageJsonHandler {
  private final Consumer<String> complaints;

  /** A notification cannot be answered, so what is wrong with one goes to {@code complaints}. */
  public MessageParser(Map<String, JsonRpcMethod> methods, Consumer<String> complaints) {
    super(methods);
    this.complaints = complaints;
  }

  @Override
  public Message parseMessage(Reader body) {
    // LSP4J stops at the first flaw, and would take the rest of the body for the next header.
    StringWriter whole = new StringWriter();
    try {
      body.transferTo(whole);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String text = whole.toString();
    Message message;
    try {
      message = super.parseMessage(new StringReader(text));
    } catch (RuntimeException flaw) {
      throw rejection(text, flaw);
    }
    if (message == null) {
      throw issue(new RequestMessage(), ResponseErrorCode.ParseError, "The message is empty.");
    }
    // LSP4J would answer these with null.
    if (message instanceof RequestMessage request && request.getMethod().startsWith("$/")) {
      throw issue(request, ResponseErrorCode.MethodNotFound, "tdlens does not offer this request.");
    }
    return message;
  }

  private RuntimeException rejection(String text, RuntimeException flaw) {
    RequestMessage request = new RequestMessage();
    JsonElement json;
    try {
      json = JsonParser.parseString(text);
    } catch (JsonParseException notJson) {
      return issue(request, ResponseErrorCode.ParseError, "The message is not valid JSON.");
    }
    JsonObject members = json instanceof JsonObject object ? object : new JsonObject();
    if (members.has("result") || members.has("error")) {
      return flaw;
    }
    if (members.get("id") instanceof JsonPrimitive id && !id.isBoolean()) {
      request.setRawId(
          id.isString() ? Either.forLeft(id.getAsString()) : Either.forRight(id.getAsNumber()));
    }
    if (!(members.get("method") instanceof JsonPrimitive method)) {
      return issue(request, ResponseErrorCode.InvalidRequest, "The message names no method.");
    }
    String reason = "A parameter of " + method.getAsString() + " has the wrong form.";
    if (members.has("id")) {
      return issue(request, ResponseErrorCode.InvalidParams, reason);
    }
    complaints.accept(reason + " The notification is ignored.");
    return issue(new NotificationMessage(), ResponseErrorCode.InvalidParams, reason);
  }

  private static MessageIssueException issue(Message about, ResponseErrorCode code, String text) {
    return new MessageIssueException(about, new MessageIssue(text, code.getValue()));
  }
}
