package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Statement;
import java.util.ArrayList;
import java.util.List;

/** Reads the bodies of classes and defs. A broken item costs only itself. */
final class BodyReader {
  private final Reading in;

  BodyReader(Reading in) {
    this.in = in;
  }

  /** The content of a file that is included in a body. */
  List<BodyItem> file() {
    List<BodyItem> items = new ArrayList<>();
    while (in.next() != TableGenParser.EOF) {
      items.add(in.unit(BodyItem.class, this::item));
    }
    return List.copyOf(items);
  }

  /** The body of the record whose keyword is the token {@code owner}. */
  List<BodyItem> body(int owner) {
    int open = in.position();
    if (in.skip(TableGenParser.SEMICOLON)) {
      return List.of();
    }
    if (!in.skip(TableGenParser.OPEN_BRACE)) {
      throw SyntaxError.expected("';' or a body in braces", in.tokens, open);
    }
    List<BodyItem> items = new ArrayList<>();
    while (in.next() != TableGenParser.CLOSE_BRACE
        && in.next() != TableGenParser.EOF
        && !in.recovery.leavesBody(in.position(), owner)) {
      items.add(item());
    }
    if (in.close(open)) {
      in.rejectSemicolonAfterBody();
    } else {
      items.add(new Statement.Broken(null, in.build.exprs.span(open, open)));
    }
    return List.copyOf(items);
  }

  private BodyItem item() {
    int first = in.position();
    try {
      return switch (in.next()) {
        case TableGenParser.LET -> in.build.override(in.rules.override());
        case TableGenParser.DEFVAR -> in.build.defvar(in.rules.defvar());
        case TableGenParser.ASSERT -> in.build.assertion(in.rules.assertion());
        case TableGenParser.DUMP -> in.build.dump(in.rules.dump());
        case TableGenParser.INCLUDE -> {
          Statement.Include include = in.build.include(in.rules.include());
          in.noteBodyInclude(first + 1);
          yield include;
        }
        default -> in.build.field(in.rules.field());
      };
    } catch (SyntaxError error) {
      boolean stray = error.firstToken == first;
      return in.abandon(
          first, stray ? SyntaxError.expected("a field, 'let' or '}'", in.tokens, first) : error);
    }
  }
}
