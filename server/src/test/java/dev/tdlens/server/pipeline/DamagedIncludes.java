package dev.tdlens.server.pipeline;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.NewerLlvm;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Changes LLVM's includes as a later release might, and tells what becomes of one backend. */
final class DamagedIncludes {
  private static final String DECLARATION =
      "(?m)((?:^|[{;])[ \\t]+(?!foreach|let|defvar)\\w+(?:<[\\w<>]+>)? +)";

  /**
   * What a user gets.
   *
   * @param findings each as its code, file and line
   * @param table the listing; empty if there is no target
   */
  record Outcome(List<String> signs, List<String> findings, String table, boolean distrusted) {}

  private final MemorySources sources;
  private final CompileOptions options;
  private final Compiler compiler;
  private final Analysis original;

  DamagedIncludes(MemorySources sources, CompileOptions options) {
    this.sources = sources;
    this.options = options;
    compiler = new Compiler(sources);
    original = compiler.analyse(options, Monitor.NONE);
  }

  Outcome undamaged() {
    return outcomeOf(original);
  }

  /** The fields that LLVM's includes declare, but for those that share a class's name. */
  SortedSet<String> fields() {
    SortedSet<String> fields = new TreeSet<>();
    for (SourceFile file : original.program().files()) {
      if (original.program().belongsToLlvm(file.path())) {
        Pattern.compile(DECLARATION + "(\\w+)(?: *=[^;]*)?;")
            .matcher(file.text())
            .results()
            .forEach(field -> fields.add(field.group(2)));
      }
    }
    fields.removeIf(field -> original.records().hasClass(field) && !field.equals("Pattern"));
    return fields;
  }

  /** A field has another name, in the backend too. */
  Outcome withRenamed(String field) {
    UnaryOperator<String> rename =
        text -> text.replaceAll("(?<![$\"])\\b" + field + "\\b(?! *<)", field + "Renamed");
    return after(rename, rename);
  }

  /** A field's first value comes from an operator that does not exist. */
  Outcome withNewOperatorIn(String field) {
    return with(
        text ->
            text.replaceAll(
                DECLARATION + field + "(?: *=[^;\\n]*)?;", "$1" + field + " = !madeup(1);"));
  }

  /** Any change to LLVM's files. */
  Outcome with(UnaryOperator<String> change) {
    return after(change, UnaryOperator.identity());
  }

  private Outcome after(UnaryOperator<String> ofLlvm, UnaryOperator<String> ofBackend) {
    for (SourceFile file : original.program().files()) {
      boolean own = original.program().belongsToLlvm(file.path());
      sources.put(file.path(), (own ? ofLlvm : ofBackend).apply(file.text()));
    }
    return outcomeOf(compiler.analyse(options, Monitor.NONE));
  }

  private static Outcome outcomeOf(Analysis analysis) {
    StringWriter listing = new StringWriter();
    try {
      if (analysis.patterns().isPresent()) {
        analysis.table(Monitor.NONE).orElseThrow().write(listing);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Outcome(
        NewerLlvm.signsIn(analysis).stream().map(NewerLlvm.Sign::what).toList(),
        analysis.diagnostics().stream().map(found -> brief(found, analysis)).toList(),
        listing.toString().replace("Renamed", ""),
        analysis.patterns().isEmpty() || analysis.mayLackEntries());
  }

  private static String brief(Diagnostic finding, Analysis analysis) {
    Location place = analysis.program().locate(finding.span());
    return finding.code() + " " + place.file().path().getFileName() + ":" + place.line();
  }
}
