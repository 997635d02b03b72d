package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.antlr.CppParser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a clause into a {@link CppExpr}. */
final class ExpressionBuilder {
  private static final CppExpr ONE = new CppExpr.Integral("1");

  private final CppTokens tokens;

  ExpressionBuilder(CppTokens tokens) {
    this.tokens = tokens;
  }

  CppExpr clause(CppParser.ClauseContext context) {
    List<CppExpr> parts = new ArrayList<>();
    if (context.declaration() != null) {
      for (CppParser.DeclaratorContext declarator : context.declaration().declarator()) {
        parts.add(variable(context.declaration().type(), declarator));
      }
    }
    for (CppParser.ExpressionContext expression : context.expression()) {
      parts.add(expression(expression));
    }
    return parts.size() == 1 ? parts.get(0) : new CppExpr.Comma(List.copyOf(parts));
  }

  CppExpr value(CppParser.ValueContext context) {
    return context.expression() != null
        ? expression(context.expression())
        : new CppExpr.Braces(arguments(context.initializers()));
  }

  List<CppExpr.Declare> parameters(List<CppParser.ParameterContext> contexts) {
    List<CppExpr.Declare> parameters = new ArrayList<>();
    for (CppParser.ParameterContext parameter : contexts) {
      parameters.add(
          new CppExpr.Declare(
              type(parameter.type(), parameter.indirection(), false),
              parameter.Name() == null ? "" : parameter.Name().getText(),
              parameter.argument() == null ? null : argument(parameter.argument())));
    }
    return List.copyOf(parameters);
  }

  private CppExpr variable(CppParser.TypeContext written, CppParser.DeclaratorContext context) {
    boolean array = context.getText().contains(context.Name().getText() + "[");
    CppType type = type(written, context.indirection(), array);
    CppExpr initial = null;
    if (context.argument() != null) {
      initial = argument(context.argument());
    } else if (context.initializers() != null) {
      initial = new CppExpr.Braces(arguments(context.initializers()));
    } else if (context.arguments() != null) {
      initial = new CppExpr.Call(type.name(), List.of(), arguments(context.arguments()));
    }
    return new CppExpr.Declare(type, context.Name().getText(), initial);
  }

  private static CppType type(
      CppParser.TypeContext type, List<CppParser.IndirectionContext> indirections, boolean array) {
    boolean constant = type.stop.getText().equals("const");
    for (CppParser.QualifierContext qualifier : type.qualifier()) {
      constant |= qualifier.getText().equals("const");
    }
    boolean reference = indirections.size() == 1 && indirections.get(0).getText().equals("&");
    return new CppType(typeName(type), reference && !constant, array);
  }

  private static String typeName(CppParser.TypeContext type) {
    return type.name() != null ? type.name().getText() : words(type.Builtin());
  }

  private static String words(List<TerminalNode> builtins) {
    StringJoiner name = new StringJoiner(" ");
    for (TerminalNode word : builtins) {
      name.add(word.getText());
    }
    return name.toString();
  }

  private List<CppExpr> arguments(ParserRuleContext list) {
    List<CppExpr> arguments = new ArrayList<>();
    for (CppParser.ArgumentContext each : list.getRuleContexts(CppParser.ArgumentContext.class)) {
      arguments.add(argument(each));
    }
    return List.copyOf(arguments);
  }

  private CppExpr argument(CppParser.ArgumentContext context) {
    return context.expression() != null
        ? expression(context.expression())
        : new CppExpr.Braces(arguments(context.initializers()));
  }

  private CppExpr expression(CppParser.ExpressionContext context) {
    CppExpr left = byPrecedence(context.operand(), context.operator());
    if (context.assign() != null) {
      String operator = context.assign().getText();
      CppExpr value = argument(context.argument());
      if (operator.length() > 1) {
        value = new CppExpr.Binary(operator.substring(0, operator.length() - 1), left, value);
      }
      return new CppExpr.Assign(left, value, false);
    }
    return context.expression(0) == null
        ? left
        : new CppExpr.Conditional(
            left, expression(context.expression(0)), expression(context.expression(1)));
  }

  private CppExpr byPrecedence(
      List<CppParser.OperandContext> operands, List<CppParser.OperatorContext> operators) {
    Deque<CppExpr> values = new ArrayDeque<>();
    Deque<String> pending = new ArrayDeque<>();
    values.push(operand(operands.get(0)));
    for (int i = 0; i <= operators.size(); i++) {
      String next = i < operators.size() ? operators.get(i).getText() : "";
      while (!pending.isEmpty() && precedence(pending.element()) >= precedence(next)) {
        CppExpr right = values.pop();
        values.push(new CppExpr.Binary(pending.pop(), values.pop(), right));
      }
      if (i < operators.size()) {
        pending.push(next);
        values.push(operand(operands.get(i + 1)));
      }
    }
    return values.pop();
  }

  private static int precedence(String operator) {
    return switch (operator) {
      case "*", "/", "%" -> 10;
      case "+", "-" -> 9;
      case "<<", ">>" -> 8;
      case "<", ">", "<=", ">=" -> 7;
      case "==", "!=" -> 6;
      case "&" -> 5;
      case "^" -> 4;
      case "|" -> 3;
      case "&&" -> 2;
      case "||" -> 1;
      default -> 0;
    };
  }

  private CppExpr operand(CppParser.OperandContext context) {
    if (context instanceof CppParser.PlainOperandContext plain) {
      return withSuffixes(plain.primary(), plain.suffix());
    } else if (context instanceof CppParser.BuiltinCastContext cast) {
      return new CppExpr.Cast(CppType.named(words(cast.Builtin())), operand(cast.operand()));
    } else if (context instanceof CppParser.NamedCastContext cast) {
      return new CppExpr.Cast(
          CppType.named(cast.name().getText()), withSuffixes(cast.primary(), cast.suffix()));
    }
    CppParser.PrefixOperandContext prefixed = (CppParser.PrefixOperandContext) context;
    String operator = prefixed.prefix.getText();
    CppExpr operand = operand(prefixed.operand());
    return operator.length() == 2
        ? step(operator, operand, false)
        : new CppExpr.Unary(operator, operand);
  }

  private static CppExpr step(String operator, CppExpr target, boolean postfix) {
    return new CppExpr.Assign(
        target, new CppExpr.Binary(operator.substring(1), target, ONE), postfix);
  }

  private CppExpr withSuffixes(
      CppParser.PrimaryContext primary, List<CppParser.SuffixContext> suffixes) {
    CppExpr result = primary(primary);
    for (CppParser.SuffixContext suffix : suffixes) {
      if (suffix instanceof CppParser.MemberSuffixContext member) {
        List<CppExpr> arguments = member.arguments() == null ? null : arguments(member.arguments());
        result = new CppExpr.Member(result, member.Name().getText(), arguments);
      } else if (suffix instanceof CppParser.IndexSuffixContext index) {
        result = new CppExpr.Index(result, expression(index.expression()));
      } else if (suffix instanceof CppParser.StepSuffixContext step) {
        result = step(step.step.getText(), result, true);
      } else {
        List<CppExpr> arguments = arguments(((CppParser.CallSuffixContext) suffix).arguments());
        result = new CppExpr.Member(result, "operator()", arguments);
      }
    }
    return result;
  }

  private CppExpr primary(CppParser.PrimaryContext context) {
    if (context instanceof CppParser.NamePrimaryContext name) {
      return new CppExpr.Name(name.getText());
    } else if (context instanceof CppParser.CallPrimaryContext call) {
      return call(call);
    } else if (context instanceof CppParser.IntegerPrimaryContext) {
      return new CppExpr.Integral(context.getText());
    } else if (context instanceof CppParser.RealPrimaryContext) {
      return new CppExpr.Real(Double.parseDouble(context.getText()));
    } else if (context instanceof CppParser.GroupPrimaryContext group) {
      return expression(group.expression());
    } else if (context instanceof CppParser.BuiltinPrimaryContext cast) {
      List<CppExpr> operands = arguments(cast.arguments());
      if (operands.size() != 1) {
        throw new ParseCancellationException();
      }
      return new CppExpr.Cast(CppType.named(cast.Builtin().getText()), operands.get(0));
    } else if (context instanceof CppParser.LambdaPrimaryContext lambda) {
      return new CppExpr.Lambda(
          lambda.brackets().getText().contains("&"),
          parameters(lambda.parameter()),
          new StatementBuilder(tokens).block(lambda.block().statement()));
    }
    return new CppExpr.Text(context.getText());
  }

  private CppExpr call(CppParser.CallPrimaryContext context) {
    String name = context.name().getText();
    if (context.Name() != null) {
      name += "::" + context.Name().getText();
    }
    List<CppExpr> template = templateArguments(context.templateArguments());
    return context.arguments() != null
        ? new CppExpr.Call(name, template, arguments(context.arguments()))
        : new CppExpr.Cast(
            CppType.named(name), new CppExpr.Braces(arguments(context.initializers())));
  }

  private static List<CppExpr> templateArguments(
      CppParser.@Nullable TemplateArgumentsContext context) {
    if (context == null) {
      return List.of();
    }
    List<CppExpr> arguments = new ArrayList<>();
    for (CppParser.TemplateArgumentContext argument : context.templateArgument()) {
      arguments.add(
          argument.type() == null
              ? new CppExpr.Integral(argument.getText())
              : new CppExpr.Name(typeName(argument.type())));
    }
    return List.copyOf(arguments);
  }
}
