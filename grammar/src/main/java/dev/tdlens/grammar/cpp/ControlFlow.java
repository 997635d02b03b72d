package dev.tdlens.grammar.cpp;

import java.util.List;
import java.util.regex.Pattern;

/** Tells whether control can surely run off the end of some statements. */
public final class ControlFlow {
  /** A statement that starts with one of these, or with what may be a macro, may never end. */
  private static final Pattern MAY_LEAVE =
      Pattern.compile(
          "llvm(_unreachable)?|report_fatal_error|reportFatal\\w+|abort|exit|goto|throw|assert|[A-Z_][A-Z_0-9]{2,}");

  private ControlFlow() {}

  /** "Yes" takes every test to go either way. A loop without a test may never end. */
  public static boolean mayRunOff(CppStatement statement) {
    if (statement instanceof CppStatement.Block block) {
      return mayRunOff(block.statements());
    } else if (statement instanceof CppStatement.If branch) {
      return mayRunOff(branch.yes()) || mayRunOff(branch.no());
    } else if (statement instanceof CppStatement.Directive directive) {
      return mayRunOff(directive.yes()) && mayRunOff(directive.no());
    } else if (statement instanceof CppStatement.Loop loop) {
      return loop.test() != null
          && !loop.test().firstWord().matches("true|1")
          && (loop.testsFirst() || mayRunOff(loop.body()));
    } else if (statement instanceof CppStatement.Switch choice) {
      return mayLeave(choice);
    } else if (statement instanceof CppStatement.Plain plain) {
      boolean hidesReturn =
          plain.clause().expression() instanceof CppExpr.Unreadable unread
              && unread.words().contains("return");
      boolean assertion =
          plain.clause().firstWord().equals("assert")
              && !(plain.clause().expression() instanceof CppExpr.Call call
                  && call.arguments().size() == 1
                  && isFalse(call.arguments().get(0)));
      return !hidesReturn
          && (assertion || !MAY_LEAVE.matcher(plain.clause().firstWord()).matches());
    }
    return !(statement instanceof CppStatement.Return);
  }

  private static boolean isFalse(CppExpr test) {
    return (test instanceof CppExpr.Binary both && both.operator().equals("&&"))
        ? isFalse(both.left())
        : test.equals(new CppExpr.Name("false")) || test.equals(new CppExpr.Integral("0"));
  }

  private static boolean mayRunOff(List<CppStatement> statements) {
    return statements.stream().allMatch(ControlFlow::mayRunOff);
  }

  /** The cases of a switch may cover an enumeration, so only a break or its end leads out of it. */
  private static boolean mayLeave(CppStatement.Switch choice) {
    boolean reached = false;
    for (CppStatement statement : choice.statements()) {
      if (reached && statement instanceof CppStatement.Jump) {
        return true;
      }
      reached = statement instanceof CppStatement.Label || (reached && mayRunOff(statement));
    }
    return reached;
  }
}
