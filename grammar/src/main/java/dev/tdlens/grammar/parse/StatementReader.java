package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.antlr.TableGenParser.ClassHeadContext;
import dev.tdlens.grammar.antlr.TableGenParser.DefHeadContext;
import dev.tdlens.grammar.antlr.TableGenParser.ForeachHeadContext;
import dev.tdlens.grammar.antlr.TableGenParser.MulticlassHeadContext;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;

/** Reads statements and the blocks that hold them. A broken statement costs only itself. */
final class StatementReader {
  /** What encloses a statement, leaving {@code let} and {@code defset} aside. */
  private enum Place {
    FILE,
    MULTICLASS,
    LOOP,
    LOOP_IN_MULTICLASS;

    Place inLoop() {
      return inMulticlass() ? LOOP_IN_MULTICLASS : LOOP;
    }

    boolean inMulticlass() {
      return this == MULTICLASS || this == LOOP_IN_MULTICLASS;
    }
  }

  private final Reading in;
  private final BodyReader bodies;
  private int depth;

  StatementReader(Reading in) {
    this.in = in;
    this.bodies = new BodyReader(in);
  }

  List<Statement> file() {
    List<Statement> statements = new ArrayList<>();
    while (in.next() != TableGenParser.EOF) {
      statements.add(statement(Place.FILE));
    }
    return List.copyOf(statements);
  }

  private Statement statement(Place place) {
    if (place != Place.FILE) {
      return recovering(place);
    }
    if (in.next() != TableGenParser.LET && in.next() != TableGenParser.DEFSET) {
      return in.unit(Statement.class, () -> recovering(place));
    }
    int first = in.position();
    try {
      return nested(place);
    } catch (SyntaxError error) {
      in.cursor.seek(first);
      return in.unit(Statement.class, () -> in.abandon(first, error));
    }
  }

  private Statement recovering(Place place) {
    int first = in.position();
    try {
      return nested(place);
    } catch (SyntaxError error) {
      return in.abandon(first, error);
    }
  }

  private Statement nested(Place place) {
    if (depth == SyntaxLimits.NESTING) {
      throw SyntaxError.tooDeep(in.position());
    }
    in.countStatement();
    depth++;
    try {
      return byKeyword(place);
    } finally {
      depth--;
    }
  }

  private Statement byKeyword(Place place) {
    return switch (in.next()) {
      case TableGenParser.DEF -> def();
      case TableGenParser.DEFM -> in.build.defm(in.rules.defm());
      case TableGenParser.LET -> let(place);
      case TableGenParser.CLASS -> classDecl(place);
      case TableGenParser.MULTICLASS -> multiclass(place);
      case TableGenParser.FOREACH -> foreach(place);
      case TableGenParser.IF -> conditional(place);
      case TableGenParser.DEFSET -> defset(place);
      case TableGenParser.DEFVAR -> in.build.defvar(in.rules.defvar());
      case TableGenParser.DEFTYPE -> in.build.deftype(in.rules.deftype());
      case TableGenParser.ASSERT -> in.build.assertion(in.rules.assertion());
      case TableGenParser.DUMP -> in.build.dump(in.rules.dump());
      case TableGenParser.INCLUDE -> in.build.include(in.rules.include());
      default -> throw SyntaxError.expected("a statement", in.tokens, in.position());
    };
  }

  private Statement def() {
    int first = in.position();
    DefHeadContext head = in.rules.defHead();
    Expr name = in.build.recordName(head.id);
    List<ClassRef> parents = in.build.parents(head.bases);
    List<BodyItem> body = bodies.body(first);
    return new Statement.DefDecl(name, parents, body, in.build.head(head, head.id), since(first));
  }

  private Statement classDecl(Place place) {
    int first = in.position();
    if (place != Place.FILE) {
      throw misplaced(place);
    }
    ClassHeadContext head = in.rules.classHead();
    return new Statement.ClassDecl(
        in.build.exprs.identifier(head.id),
        in.build.parameters(head.formals),
        in.build.parents(head.bases),
        in.next() == TableGenParser.OPEN_BRACE,
        bodies.body(first),
        since(first));
  }

  private Statement multiclass(Place place) {
    int first = in.position();
    if (place != Place.FILE) {
      throw misplaced(place);
    }
    MulticlassHeadContext head = in.rules.multiclassHead();
    List<Statement.Parameter> parameters = in.build.parameters(head.formals);
    List<ClassRef> parents = in.build.parents(head.bases);
    List<Statement> body = List.of();
    if (parents.isEmpty() || !in.skip(TableGenParser.SEMICOLON)) {
      body = block(Place.MULTICLASS, first);
      if (body.isEmpty()) {
        in.report(new SyntaxError("A multiclass's body may not be empty.", in.position() - 1));
      }
      in.rejectSemicolonAfterBody();
    }
    return new Statement.MulticlassDecl(
        in.build.exprs.identifier(head.id), parameters, parents, body, since(first));
  }

  private Statement let(Place place) {
    int first = in.position();
    Statement.LetHeader header =
        place == Place.FILE ? in.unit(Statement.LetHeader.class, this::letHeader) : letHeader();
    boolean braced = in.next() == TableGenParser.OPEN_BRACE;
    return new Statement.Let(header, braced, blockOrStatement(place, first));
  }

  /** A broken header that reaches its {@code in} binds nothing, and its body is still read. */
  private Statement.LetHeader letHeader() {
    int first = in.position();
    try {
      return in.build.letHeader(in.rules.letHead());
    } catch (SyntaxError error) {
      int body = in.recovery.afterIn(first);
      if (body < 0) {
        throw error;
      }
      in.report(error);
      in.cursor.seek(body);
      return new Statement.LetHeader(List.of(), List.of(), since(first));
    }
  }

  private Statement defset(Place place) {
    int first = in.position();
    if (place.inMulticlass()) {
      throw misplaced(place);
    }
    Statement.DefsetHeader header =
        place == Place.FILE
            ? in.unit(Statement.DefsetHeader.class, this::defsetHeader)
            : defsetHeader();
    return new Statement.Defset(header, block(place, first));
  }

  private Statement.DefsetHeader defsetHeader() {
    return in.build.defsetHeader(in.rules.defsetHead());
  }

  private Statement foreach(Place place) {
    int first = in.position();
    ForeachHeadContext head = in.rules.foreachHead();
    boolean braced = head.braced != null;
    return new Statement.Foreach(
        in.build.exprs.identifier(head.id),
        in.build.exprs.ranges(braced ? head.braced.items : List.of(head.bare)),
        braced,
        blockOrStatement(place.inLoop(), first),
        since(first));
  }

  private Statement conditional(Place place) {
    int first = in.position();
    Expr condition = in.build.exprs.value(in.rules.ifHead().condition);
    List<Statement> then = blockOrStatement(place.inLoop(), first);
    List<Statement> otherwise =
        in.skip(TableGenParser.ELSE) ? blockOrStatement(place.inLoop(), first) : List.of();
    return new Statement.If(condition, then, otherwise, since(first));
  }

  private List<Statement> blockOrStatement(Place place, int owner) {
    if (in.next() == TableGenParser.OPEN_BRACE) {
      return block(place, owner);
    }
    if (in.next() == TableGenParser.EOF || in.next() == TableGenParser.CLOSE_BRACE) {
      in.report(SyntaxError.expected("a statement or '{'", in.tokens, in.position()));
      return List.of();
    }
    return List.of(statement(place));
  }

  private List<Statement> block(Place place, int owner) {
    int open = in.position();
    if (!in.skip(TableGenParser.OPEN_BRACE)) {
      throw SyntaxError.expected("'{'", in.tokens, open);
    }
    List<Statement> statements = new ArrayList<>();
    while (in.next() != TableGenParser.CLOSE_BRACE
        && in.next() != TableGenParser.EOF
        && !in.recovery.leavesBlock(in.position(), owner, open)) {
      statements.add(statement(place));
    }
    in.close(open);
    return List.copyOf(statements);
  }

  private SyntaxError misplaced(Place place) {
    String outer = place.inMulticlass() ? "a multiclass" : "a foreach or an if";
    String keyword = in.tokens.word(in.position());
    return new SyntaxError("A " + keyword + " may not stand inside " + outer + ".", in.position());
  }

  private Span since(int firstToken) {
    return in.build.exprs.span(firstToken, in.position() - 1);
  }
}
