package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.antlr.CppParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of control flow into {@link CppStatement}s. */
final class StatementBuilder {
  private static final CppStatement NOTHING = new CppStatement.Block(List.of());

  private final CppTokens tokens;

  StatementBuilder(CppTokens tokens) {
    this.tokens = tokens;
  }

  CppStatement block(List<CppParser.StatementContext> statements) {
    return new CppStatement.Block(all(statements));
  }

  private List<CppStatement> all(List<CppParser.StatementContext> contexts) {
    List<CppStatement> statements = new ArrayList<>(contexts.size());
    for (CppParser.StatementContext context : contexts) {
      statements.add(statement(context));
    }
    return List.copyOf(statements);
  }

  private CppStatement statement(CppParser.StatementContext context) {
    int first = context.start.getTokenIndex();
    int last = context.stop.getTokenIndex();
    if (context instanceof CppParser.PlainStatementContext) {
      return new CppStatement.Plain(new Clause(tokens, first, last, true));
    } else if (context instanceof CppParser.BlockStatementContext block) {
      return block(block.block().statement());
    } else if (context instanceof CppParser.IfStatementContext branch) {
      return branch(branch);
    } else if (context instanceof CppParser.ReturnStatementContext) {
      return new CppStatement.Return(optional(first + 1, last, false));
    } else if (context instanceof CppParser.LabelStatementContext) {
      return new CppStatement.Label(optional(first + 1, last, false));
    } else if (context instanceof CppParser.JumpStatementContext jump) {
      return new CppStatement.Jump(jump.keyword.getText().equals("break"));
    } else if (context instanceof CppParser.SwitchStatementContext choice
        && choice.statement() instanceof CppParser.BlockStatementContext cases) {
      return new CppStatement.Switch(test(choice.head()), all(cases.block().statement()));
    } else if (context instanceof CppParser.DirectivesStatementContext directives) {
      return directives(directives.directives());
    } else if (context instanceof CppParser.EmptyStatementContext) {
      return NOTHING;
    }
    return loop(context);
  }

  private CppStatement loop(CppParser.StatementContext context) {
    if (context instanceof CppParser.ForStatementContext loop) {
      return forLoop(loop.head(), statement(loop.statement()));
    } else if (context instanceof CppParser.WhileStatementContext loop) {
      return new CppStatement.Loop(
          null, test(loop.head()), null, true, statement(loop.statement()));
    } else if (context instanceof CppParser.DoStatementContext loop) {
      return new CppStatement.Loop(
          null, test(loop.head()), null, false, statement(loop.statement()));
    }
    return new CppStatement.Plain(
        required(context.start.getTokenIndex(), context.stop.getTokenIndex() + 1, false));
  }

  private CppStatement branch(CppParser.IfStatementContext context) {
    CppParser.HeadContext head = context.head();
    List<Integer> semicolons = positions(head, ";");
    int from = head.start.getTokenIndex() + 1;
    int split = semicolons.isEmpty() ? from - 1 : semicolons.get(0);
    return new CppStatement.If(
        optional(from, split, true),
        condition(split + 1, head.stop.getTokenIndex()),
        statement(context.statement(0)),
        context.statement(1) == null ? NOTHING : statement(context.statement(1)));
  }

  private CppStatement forLoop(CppParser.HeadContext head, CppStatement body) {
    int from = head.start.getTokenIndex() + 1;
    int to = head.stop.getTokenIndex();
    List<Integer> semicolons = positions(head, ";");
    if (semicolons.size() == 2) {
      return new CppStatement.Loop(
          optional(from, semicolons.get(0), true),
          optional(semicolons.get(0) + 1, semicolons.get(1), false),
          optional(semicolons.get(1) + 1, to, true),
          true,
          body);
    }
    List<Integer> colons = positions(head, ":");
    if (colons.isEmpty()) {
      throw new ParseCancellationException();
    }
    return new CppStatement.ForEach(
        required(from, colons.get(0), true), required(colons.get(0) + 1, to, false), body);
  }

  private CppStatement directives(CppParser.DirectivesContext context) {
    List<CppStatement> no = List.of();
    for (int i = context.otherwise().size() - 1; i >= 0; i--) {
      String directive = context.ElseDirective(i).getText();
      List<CppStatement> branch = all(context.otherwise(i).statement());
      no =
          directive.contains("elif")
              ? List.of(new CppStatement.Directive(directive, branch, no))
              : branch;
    }
    return new CppStatement.Directive(
        context.IfDirective().getText(), all(context.statement()), no);
  }

  private Clause test(ParserRuleContext head) {
    return condition(head.start.getTokenIndex() + 1, head.stop.getTokenIndex());
  }

  /** A condition declares only if it initialises, so {@code a & b} is no reference named b. */
  private Clause condition(int from, int to) {
    boolean initialises = false;
    for (int i = from; i < to; i++) {
      initialises |= tokens.list().get(i).getText().equals("=");
    }
    return required(from, to, initialises);
  }

  private Clause required(int from, int to, boolean mayDeclare) {
    if (from >= to) {
      throw new ParseCancellationException();
    }
    return new Clause(tokens, from, to, mayDeclare);
  }

  private @Nullable Clause optional(int from, int to, boolean mayDeclare) {
    return from < to ? new Clause(tokens, from, to, mayDeclare) : null;
  }

  /** The token numbers of a separator that stands directly in the parentheses. */
  private static List<Integer> positions(CppParser.HeadContext head, String separator) {
    List<Integer> found = new ArrayList<>();
    for (ParseTree child : head.children) {
      if (child instanceof TerminalNode terminal && terminal.getText().equals(separator)) {
        found.add(terminal.getSymbol().getTokenIndex());
      }
    }
    return found;
  }
}
