package dev.tdlens.server.lsp.protocol;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.session.SessionListener.FileFindings;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.services.LanguageClient;

/** Publishes findings, sending only what differs from what the client has. One thread uses it. */
public final class Diagnostics {
  private static final Set<String> NEVER_SELECTED =
      Set.of("shadowed-pattern", "duplicate-pattern", "dropped-pattern");

  private final LanguageClient client;
  private final Editor editor;
  private final Map<Path, PublishDiagnosticsParams> shown = new HashMap<>();

  Diagnostics(LanguageClient client, Editor editor) {
    this.client = client;
    this.editor = editor;
  }

  /** Whether a finding says that its pattern can never be selected. */
  public static boolean marksDeadPattern(Finding finding) {
    return NEVER_SELECTED.contains(finding.code()) && finding.role() != Finding.Role.WINNER;
  }

  void publish(Map<Path, FileFindings> files, Set<Path> pending) {
    for (Path path : List.copyOf(shown.keySet())) {
      if (!files.containsKey(path) && !pending.contains(path)) {
        client.publishDiagnostics(
            new PublishDiagnosticsParams(shown.remove(path).getUri(), List.of()));
      }
    }
    files.forEach(this::publish);
  }

  private void publish(Path path, FileFindings file) {
    List<Finding> findings = file.findings();
    String uri =
        findings.isEmpty()
            ? editor.uris().toUri(path)
            : editor.uris().toUri(findings.get(0).location().file());
    PublishDiagnosticsParams params =
        new PublishDiagnosticsParams(
            uri,
            findings.stream().map(finding -> convert(finding, editor)).toList(),
            file.version());
    PublishDiagnosticsParams before = shown.put(path, params);
    if (before != null && !before.getUri().equals(uri)) {
      client.publishDiagnostics(new PublishDiagnosticsParams(before.getUri(), List.of()));
    }
    if (!params.equals(before)) {
      client.publishDiagnostics(params);
    }
  }

  public static Diagnostic convert(Finding finding, Editor editor) {
    DiagnosticSeverity severity =
        switch (finding.severity()) {
          case ERROR -> DiagnosticSeverity.Error;
          case WARNING -> DiagnosticSeverity.Warning;
          case INFO -> DiagnosticSeverity.Information;
        };
    // A hint is faded like the rest, but the list of problems has the cause only once.
    if (finding.role() == Finding.Role.FURTHER && marksDeadPattern(finding)) {
      severity = DiagnosticSeverity.Hint;
    }
    StringBuilder message = new StringBuilder(finding.message());
    List<DiagnosticRelatedInformation> related = new ArrayList<>();
    for (Finding.Related other : finding.related()) {
      if (editor.can(ClientAbility.RELATED_INFORMATION)) {
        related.add(
            new DiagnosticRelatedInformation(editor.link(other.location()), other.message()));
      } else {
        Location place = other.location();
        message.append(
            "\n" + place.file().path().getFileName() + ":" + place.line() + ": " + other.message());
      }
    }
    Diagnostic diagnostic =
        new Diagnostic(
            Ranges.of(finding.location()), message.toString(), severity, "tdlens", finding.code());
    diagnostic.setRelatedInformation(related.isEmpty() ? null : related);
    if (marksDeadPattern(finding) && editor.can(ClientAbility.DIAGNOSTIC_TAGS)) {
      diagnostic.setTags(List.of(DiagnosticTag.Unnecessary));
    }
    return diagnostic;
  }
}
