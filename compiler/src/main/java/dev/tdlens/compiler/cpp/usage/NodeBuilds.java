package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.cpp.CodeText.Range;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of one {@code getNode} or {@code getMemIntrinsicNode}. */
final class NodeBuilds {
  /** LLVM's methods whose result is a chain. */
  private static final Set<String> MAKE_CHAINS =
      Set.of(
          "getChain",
          "getEntryNode",
          "getRoot",
          "getTokenFactor",
          "getCopyToReg",
          "getStore",
          "getTruncStore",
          "getCALLSEQ_START",
          "getCALLSEQ_END");

  /** LLVM's other methods whose result is one {@code SDValue}. */
  private static final Set<String> MAKE_VALUES =
      Set.of(
          "getOperand",
          "getValue",
          "getConstant",
          "getSignedConstant",
          "getTargetConstant",
          "getSignedTargetConstant",
          "getRegister",
          "getUNDEF",
          "getBitcast",
          "getNode");

  private static final Pattern TYPES = Pattern.compile("\\b(SDVTList|auto)\\s+$");
  private static final Pattern VALUES = Pattern.compile("(\\bSDValue|\\bauto|>)\\s+$");

  /** How far before a variable's name its type is looked for. */
  private static final int TYPE_REACH = 40;

  private final CppIndex index;

  private final CppFunction function;
  private final CodeText code;
  private final int open;

  /** Takes the offset of the call's opening parenthesis. */
  NodeBuilds(CppIndex index, CppFunction function, int open) {
    this.index = index;
    this.function = function;
    this.code = function.code();
    this.open = open;
  }

  NodeBuild read() {
    List<Range> arguments = code.parts(open);
    Span place =
        new Span(
            Anchor.startOf(function.file().path()),
            arguments.get(0).start(),
            code.endOfName(arguments.get(0).start()));
    if (arguments.size() < 3) {
      return new NodeBuild(place, Optional.empty(), OptionalInt.empty(), false);
    }
    List<Range> rest = arguments.subList(3, arguments.size());
    boolean memory = code.text().startsWith("IntrinsicNode", open - "IntrinsicNode".length());
    List<Range> operands = memory && !rest.isEmpty() ? rest.subList(0, 1) : rest;
    return new NodeBuild(
        place,
        yieldsChain(arguments.get(2)).or(() -> startsWithChain(rest)),
        operands(operands),
        operands.size() > 1 && !isOneValue(operands.get(operands.size() - 1)));
  }

  private Optional<Boolean> startsWithChain(List<Range> operands) {
    if (operands.isEmpty()) {
      return Optional.empty();
    }
    Range first = valueOf(operands.get(0));
    if (code.text().startsWith("{", first.start())) {
      return startsWithChain(code.parts(first.start()));
    }
    int call = lastCall(first);
    List<Range> arguments = call < 0 ? List.of() : code.parts(call);
    boolean chain =
        MAKE_CHAINS.contains(calledInLlvm(first))
            || (calledInLlvm(first).equals("getNode")
                && arguments.size() > 2
                && code.compact(arguments.get(2)).equals("MVT::Other"));
    return chain ? Optional.of(true) : Optional.empty();
  }

  /** An argument, or what the variable that it names was just declared with. */
  private Range valueOf(Range argument) {
    Range declared = initialiser(VALUES, argument);
    return declared != null ? declared : argument;
  }

  /** The parenthesis of the call with which a row of calls and members ends; -1 for other code. */
  private int lastCall(Range expression) {
    int call = -1;
    for (int at = expression.start(); at < expression.end(); at = code.skipSpace(at + 1)) {
      char c = code.text().charAt(at);
      if (c == '(') {
        call = at;
        at = code.closing(at);
      } else if (Character.isJavaIdentifierPart(c) || ".-<>:".indexOf(c) >= 0) {
        call = -1;
      } else {
        return -1;
      }
    }
    return call;
  }

  /** The function whose result an expression is; empty if none, or if it may be the backend's. */
  private String calledInLlvm(Range expression) {
    int end = lastCall(expression);
    int start = end;
    while (start > expression.start()
        && Character.isJavaIdentifierPart(code.text().charAt(start - 1))) {
      start--;
    }
    String name = end < 0 ? "" : code.text().substring(start, end);
    return index.declares(name) ? "" : name;
  }

  private Optional<Boolean> yieldsChain(Range argument) {
    Range declared = initialiser(TYPES, argument);
    Range written = declared != null ? declared : argument;
    String text = code.compact(written);
    List<Range> types = List.of(written);
    if (text.startsWith("{")) {
      types = code.parts(written.start());
    } else if (text.endsWith(")") && text.matches("\\w+(\\.|->)getVTList\\(.*")) {
      types = code.parts(code.text().indexOf('(', written.start()));
    }
    if (types.stream().anyMatch(type -> code.compact(type).equals("MVT::Other"))) {
      return Optional.of(true);
    }
    return !types.isEmpty() && types.stream().allMatch(this::isValueOrGlue)
        ? Optional.of(false)
        : Optional.empty();
  }

  private boolean isValueOrGlue(Range type) {
    return code.compact(type).matches("MVT::\\w+") || calledInLlvm(type).equals("getPointerTy");
  }

  private OptionalInt operands(List<Range> arguments) {
    if (arguments.size() != 1) {
      return OptionalInt.of(arguments.size());
    }
    Range only = arguments.get(0);
    Range written = valueOf(only);
    if (code.text().charAt(written.start()) == '{') {
      return OptionalInt.of(code.parts(written.start()).size());
    }
    return isOneValue(only) ? OptionalInt.of(1) : OptionalInt.empty();
  }

  /** Whether an argument is a variable of the type {@code SDValue}, or a call that gives one. */
  private boolean isOneValue(Range argument) {
    String called = calledInLlvm(argument);
    if (MAKE_VALUES.contains(called) || MAKE_CHAINS.contains(called)) {
      return true;
    }
    String name = code.compact(argument);
    return name.matches("\\w+")
        && Pattern.compile(
                "\\bSDValue\\s+(?:&?"
                    + name
                    + "\\s*[,)]|(?:[^;{}()]*(?:\\([^;{}]*\\))?,\\s*)?"
                    + name
                    + "\\s*[=;])")
            .matcher(code.text())
            .region(function.span().start(), open)
            .find();
  }

  /** The initialiser of a variable, if its latest mention before the call is its declaration. */
  private @Nullable Range initialiser(Pattern types, Range use) {
    String name = code.compact(use);
    if (code.endOfName(use.start()) - use.start() != name.length()) {
      return null;
    }
    List<Range> mentions = code.names(name, function.extent().start(), open);
    mentions.removeIf(mention -> mention.end() - mention.start() != name.length());
    if (mentions.isEmpty()) {
      return null;
    }
    Range last = mentions.get(mentions.size() - 1);
    int equals = code.skipSpace(last.end());
    if (code.text().startsWith("[", equals)) {
      equals = code.skipSpace(code.closing(equals) + 1);
    }
    boolean declares =
        types
            .matcher(code.text())
            .region(Math.max(0, last.start() - TYPE_REACH), last.start())
            .find();
    int end = code.text().indexOf(';', equals);
    return declares && code.text().startsWith("=", equals) && end >= 0
        ? new Range(code.skipSpace(equals + 1), end)
        : null;
  }
}
