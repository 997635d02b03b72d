package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gathers what is wrong with one def's asm string. The printers and the assembler's dialects often
 * stumble over the same piece, which is then one finding that stops them all.
 */
final class AsmFaults {
  private static final Pattern LITERAL = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");

  private final RulePage page;
  private final Def def;
  private final RuleContext backend;
  private final Map<String, Diagnostic> byPiece = new LinkedHashMap<>();

  AsmFaults(RulePage page, Def def, RuleContext backend) {
    this.page = page;
    this.def = def;
    this.backend = backend;
  }

  /** Notes a fault in a piece of the string, or in the whole if the piece is empty. */
  void add(String piece, String message, BackEnd stopped) {
    add(piece, () -> page.finding(message, find(piece).orElseGet(this::wholeString)), stopped);
  }

  /** Notes what only an {@code llvm-tblgen} with assertions stops at. */
  void warn(String piece, String message) {
    Span place = find(piece).orElseGet(this::wholeString);
    byPiece.putIfAbsent(piece, Diagnostic.of(page.code(), Severity.WARNING, message, place));
  }

  /**
   * Notes a name that no operand has. Of the string and the operands, the one that is written
   * nearer to the def is the place to edit, since other defs get on with what a class gives them.
   */
  void addStranger(
      String name, List<String> known, Span operands, String message, BackEnd stopped) {
    add(
        "$" + name,
        () -> {
          Span written =
              find("$" + name)
                  .map(span -> new Span(span.anchor(), span.start() + 1, span.end()))
                  .or(
                      () ->
                          find("${" + name)
                              .map(span -> new Span(span.anchor(), span.start() + 2, span.end())))
                  .orElse(null);
          if (written == null) {
            return page.finding(message + Spelling.hint(name, known), wholeString());
          }
          List<Anchor> order = RecordPlaces.sourcesOf(def).stream().map(Span::anchor).toList();
          int ofOperands = order.indexOf(operands.anchor());
          return ofOperands >= 0 && ofOperands < order.indexOf(written.anchor())
              ? page.finding(message, operands).withRelated("the asm string names it here", written)
              : Spelling.suggest(page.finding(message, written), name, known);
        },
        stopped);
  }

  private void add(String piece, Supplier<Diagnostic> finding, BackEnd stopped) {
    Diagnostic known = byPiece.computeIfAbsent(piece, key -> finding.get());
    List<BackEnd> stops =
        Stream.concat(known.stops().stream(), Stream.of(stopped)).distinct().toList();
    byPiece.put(piece, known.stopping(stops));
  }

  void reportTo(Consumer<Diagnostic> report) {
    byPiece.values().forEach(finding -> report.accept(RecordPlaces.within(def, finding)));
  }

  private Span wholeString() {
    return RecordPlaces.ownPlaceOf(def, "AsmString");
  }

  /** A string keeps no record of where it was written, so the def's source is searched. */
  private Optional<Span> find(String piece) {
    if (piece.isEmpty()) {
      return Optional.empty();
    }
    String boundary = Character.isLetterOrDigit(piece.charAt(piece.length() - 1)) ? "\\b" : "";
    Pattern wanted = Pattern.compile(Pattern.quote(piece.replace("\\", "\\\\")) + boundary);
    List<Span> constraints = def.writesTo("Constraints").stream().map(History.Write::span).toList();
    for (Span source : RecordPlaces.sourcesOf(def)) {
      String text = constraints.contains(source) ? "" : backend.textOf(source);
      for (Matcher literal = LITERAL.matcher(text); literal.find(); ) {
        Matcher found = wanted.matcher(text).region(literal.start(), literal.end());
        if (found.find()) {
          return Optional.of(
              new Span(
                  source.anchor(), source.start() + found.start(), source.start() + found.end()));
        }
      }
    }
    return Optional.empty();
  }
}
