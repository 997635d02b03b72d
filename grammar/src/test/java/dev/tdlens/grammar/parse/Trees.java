package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Parses snippets, and prints trees without their absent, empty and false parts. */
final class Trees {
  private Trees() {}

  static SourceFile file(String text) {
    return new SourceFile(Path.of("/test.td"), text);
  }

  static ParsedFile parse(String text) {
    return ParsedFile.parse(file(text));
  }

  static ParsedFile reparse(ParsedFile previous, String text) {
    return ParsedFile.parse(
        Tokens.scan(file(text), PreprocessorHost.NONE), ParsedFile.Content.STATEMENTS, previous);
  }

  static String value(String text) {
    ParsedFile parsed = parse("dump " + text + ";");
    return parsed.statements().get(0) instanceof Statement.Dump dump
        ? print(dump.message())
        : parsed.problems().get(0).message();
  }

  static String print(Object node) {
    return print(node, span -> "");
  }

  /** The tree with the place of every span. */
  static String located(ParsedFile parsed) {
    return print(
        parsed.statements(),
        span -> {
          Location place = Objects.requireNonNull(parsed.locate(span));
          return place.start() + "+" + place.text().length();
        });
  }

  private static String print(@Nullable Object node, Function<Span, String> spans) {
    if (node instanceof Span span) {
      return spans.apply(span);
    } else if (node instanceof Identifier name) {
      return name.text() + spans.apply(name.span());
    } else if (node instanceof Expr.Name name) {
      return print(name.name(), spans);
    } else if (node instanceof Expr.IntLiteral number) {
      return number.value() + spans.apply(number.span());
    } else if (node instanceof List<?> list) {
      return list.isEmpty()
          ? ""
          : list.stream().map(n -> print(n, spans)).collect(Collectors.joining(" ", "[", "]"));
    } else if (node instanceof Record record) {
      return printRecord(record, spans);
    }
    return node == null || node.equals(false) ? "" : node.toString();
  }

  private static String printRecord(Record record, Function<Span, String> spans) {
    List<String> parts = new ArrayList<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        parts.add(print(component.getAccessor().invoke(record), spans));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(component.getName(), e);
      }
    }
    parts.removeIf(String::isEmpty);
    return record.getClass().getSimpleName() + "(" + String.join(" ", parts) + ")";
  }

  /** Each error as its line and the text that it covers. */
  static List<String> errors(ParsedFile parsed) {
    SourceFile file = parsed.file();
    return parsed.problems().stream()
        .map(p -> (file.lineOf(p.start()) + 1) + ":" + file.text().substring(p.start(), p.end()))
        .toList();
  }
}
