package dev.tdlens.server.lsp.edit;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.fix.FixTrial;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.Diagnostics;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Session;
import dev.tdlens.server.lsp.session.Snapshot;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Root;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionDisabled;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/**
 * Offers the fixes of the findings in a range, once they have passed their trial, and to allow
 * their rules there. On the first line of a file it also offers the file's other roots.
 */
public record CodeActions(Editor editor, Session session) {
  public List<Either<Command, CodeAction>> in(Path path, CodeActionParams params, Monitor monitor) {
    // A trial counts only for the text as it is now. Without a fix to try, nothing waits.
    return session
        .snapshot(path, monitor)
        .flatMap(
            last ->
                findingsIn(params.getRange(), last).stream().allMatch(f -> f.fixes().isEmpty())
                    ? Optional.of(last)
                    : session.awaitAnalysis(path, monitor))
        .map(snapshot -> in(snapshot, params))
        .orElse(List.of());
  }

  private List<Either<Command, CodeAction>> in(Snapshot snapshot, CodeActionParams params) {
    List<String> only = params.getContext() == null ? null : params.getContext().getOnly();
    SourceFile file = snapshot.file().file();
    List<CodeAction> actions = new ArrayList<>();
    boolean takesEdits =
        editor.can(ClientAbility.CODE_ACTION_LITERALS) || editor.can(ClientAbility.APPLY_EDIT);
    if (takesEdits && (only == null || only.contains(CodeActionKind.QuickFix))) {
      actions.addAll(quickFixes(snapshot, params.getRange()));
    }
    if (only == null
        ? params.getRange().getStart().getLine() == 0
        : only.contains(CodeActionKind.Source)) {
      session.rootsOf(file.path()).stream()
          .filter(root -> !root.path().equals(snapshot.root().path()))
          .forEach(root -> actions.add(useRoot(root, params.getTextDocument())));
    }
    return actions.stream().map(this::inClientsForm).toList();
  }

  private Either<Command, CodeAction> inClientsForm(CodeAction action) {
    if (editor.can(ClientAbility.CODE_ACTION_LITERALS)) {
      return Either.forRight(action);
    }
    return Either.forLeft(
        action.getCommand() != null
            ? action.getCommand()
            : new Command(action.getTitle(), Commands.APPLY_EDIT, List.of(action.getEdit())));
  }

  private CodeAction useRoot(Root root, TextDocumentIdentifier document) {
    CodeAction action = new CodeAction("Analyse as part of " + root.path().getFileName());
    Commands.RootChoice choice =
        new Commands.RootChoice(document, editor.uris().toUri(root.path()));
    action.setKind(CodeActionKind.Source);
    action.setCommand(new Command(action.getTitle(), Commands.USE_ROOT, List.of(choice)));
    return action;
  }

  private List<CodeAction> quickFixes(Snapshot snapshot, Range range) {
    List<CodeAction> actions = new ArrayList<>();
    for (Finding finding : findingsIn(range, snapshot)) {
      if (!finding.fixes().isEmpty()) {
        actions.addAll(repairs(finding, snapshot));
      }
      if (finding.severity() != Severity.ERROR
          && finding.role() != Finding.Role.WINNER
          && isAllowable(finding.code())) {
        Location place = snapshot.now(finding.location()).orElseThrow();
        actions.add(
            action(
                "Allow '" + finding.code() + "' here",
                List.of(allowance(finding.code(), place, snapshot)),
                finding));
      }
    }
    return actions;
  }

  private static List<Finding> findingsIn(Range range, Snapshot snapshot) {
    Location wanted = Ranges.in(snapshot.file().file(), range);
    return snapshot.findings().stream()
        .filter(
            each -> snapshot.now(each.location()).filter(at -> sharesLine(at, wanted)).isPresent())
        .toList();
  }

  private List<CodeAction> repairs(Finding finding, Snapshot snapshot) {
    FixTrial.Offer offer =
        session.trialFor(snapshot).orElseThrow().offer(finding, snapshot.monitor());
    List<CodeAction> actions = new ArrayList<>();
    offer.fixes().forEach(fix -> repair(finding, fix, snapshot).ifPresent(actions::add));
    if (editor.can(ClientAbility.DISABLED_ACTIONS)) {
      offer.refused().forEach((fix, reason) -> actions.add(disabled(fix, reason)));
    }
    return actions;
  }

  private static CodeAction disabled(Finding.Fix fix, String reason) {
    CodeAction action = new CodeAction(fix.title());
    action.setKind(CodeActionKind.QuickFix);
    action.setDisabled(new CodeActionDisabled("Not offered: " + reason));
    return action;
  }

  private static boolean sharesLine(Location a, Location b) {
    SourceFile file = a.file();
    return file.lineOf(a.start()) <= file.lineOf(b.end())
        && file.lineOf(b.start()) <= file.lineOf(a.end());
  }

  private static boolean isAllowable(String code) {
    return Rules.page(code).filter(page -> page != Rules.UNUSED_ALLOW).isPresent();
  }

  /** A repair is offered only while the text that it replaces is as the analysis saw it. */
  private Optional<CodeAction> repair(Finding finding, Finding.Fix fix, Snapshot snapshot) {
    List<Finding.Edit> edits = new ArrayList<>();
    for (Finding.Edit edit : fix.edits()) {
      Optional<Location> place =
          snapshot.now(edit.location()).filter(at -> at.text().equals(edit.location().text()));
      if (place.isEmpty()) {
        return Optional.empty();
      }
      edits.add(new Finding.Edit(place.get(), edit.text()));
    }
    CodeAction action = action(fix.title(), edits, finding);
    action.setIsPreferred(fix.safe());
    return Optional.of(action);
  }

  private static Finding.Edit allowance(String code, Location finding, Snapshot snapshot) {
    SourceFile file = finding.file();
    int start =
        snapshot
            .file()
            .statementAt(finding.start())
            .map(statement -> snapshot.file().locate(statement.span()))
            .orElse(finding)
            .start();
    int line = file.lineOf(start);
    String text = file.lineText(line);
    String indent = text.substring(0, text.length() - text.stripLeading().length());
    String ending = file.lineEnding();
    int lineStart = file.offsetOf(line, 0);
    return new Finding.Edit(
        new Location(file, lineStart, lineStart),
        indent + "// tdlens: allow(" + code + ")" + ending);
  }

  private CodeAction action(String title, List<Finding.Edit> edits, Finding finding) {
    CodeAction action = new CodeAction(title);
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(List.of(Diagnostics.convert(finding, editor)));
    action.setEdit(editor.edit(edits));
    return action;
  }
}
