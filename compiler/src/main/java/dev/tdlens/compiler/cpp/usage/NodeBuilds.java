package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.cpp.usage.NodeBuild.Result;
import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.cpp.CodeText.Range;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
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

  /** LLVM's methods whose second result is glue. */
  private static final Set<String> MAKE_GLUE =
      Set.of("getCopyToReg", "getCALLSEQ_START", "getCALLSEQ_END");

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
  private static final Pattern ONE_TYPE = Pattern.compile("\\b[EM]VT\\s+$");
  private static final Pattern DAG = Pattern.compile("\\bSelectionDAG\\s*[&*]\\s*$");
  private static final Pattern RECEIVER = Pattern.compile("(\\w+)(?:\\.|->)\\w+$");
  private static final Pattern ASSIGNED = Pattern.compile("\\s*=(?!=)\\s*([^;]*);");
  private static final Pattern APPENDED = Pattern.compile("\\.push_back\\(\\s*([^;]*)\\);");

  /** The start of a statement that returns a call's result, or assigns it to a variable. */
  private static final Pattern TAKER =
      Pattern.compile("(?:\\breturn|(\\w+)\\s*=)\\s*\\w+(?:\\.|->)\\w+$");

  private static final Pattern VALUES = Pattern.compile("(\\bSDValue|\\bauto|>)\\s+$");

  /** How far before a variable's name its type is looked for. */
  private static final int TYPE_REACH = 40;

  private final CppIndex index;

  private final CppFunction function;
  private final CodeText code;
  private final int open;
  private final boolean wrapped;

  /**
   * Takes the offset of the call's opening parenthesis.
   *
   * @param wrapped whether the backend has a {@code getNode} of its own, with other parameters
   */
  NodeBuilds(CppIndex index, CppFunction function, int open, boolean wrapped) {
    this.wrapped = wrapped;
    this.index = index;
    this.function = function;
    this.code = function.code();
    this.open = open;
  }

  NodeBuild read() {
    List<Range> arguments = code.parts(open);
    int opcode = arguments.get(0).start();
    Span place = new Span(Anchor.startOf(function.file().path()), opcode, code.endOfName(opcode));
    boolean readable = arguments.size() >= 3 && (!wrapped || isOnDag());
    List<Range> rest = readable ? arguments.subList(3, arguments.size()) : List.of();
    boolean memory = code.follows(open, "IntrinsicNode");
    List<Range> operands =
        !rest.isEmpty() && (memory || isListWithFlags(rest)) ? rest.subList(0, 1) : rest;
    List<Result> results = readable ? results(arguments.get(2)) : List.of();
    return new NodeBuild(
        place,
        results,
        yieldsChain(results).or(() -> startsWithChain(rest)),
        readable ? operands(operands) : OptionalInt.empty(),
        operands.size() > 1 && !isOneValue(operands.get(operands.size() - 1)),
        endsInGlue(operands),
        memory,
        isReturned());
  }

  /** Whether the call is made on a variable of the type {@code SelectionDAG}. */
  private boolean isOnDag() {
    Matcher receiver =
        RECEIVER.matcher(code.text()).region(Math.max(0, open - 2 * TYPE_REACH), open);
    return receiver.find()
        && code.mentions(receiver.group(1), new Range(function.span().start(), open)).stream()
            .anyMatch(mention -> isDeclaredAs(DAG, mention));
  }

  /** Whether two arguments may be a list of operands and the node's flags. */
  private boolean isListWithFlags(List<Range> arguments) {
    return arguments.size() == 2 && arguments.stream().noneMatch(this::isOneValue);
  }

  private boolean isReturned() {
    int reach = Math.max(function.extent().start(), open - 2 * TYPE_REACH);
    if (!code.text().startsWith(";", code.skipSpace(code.closing(open) + 1))) {
      return false;
    }
    Matcher taker = TAKER.matcher(code.text()).region(reach, open);
    return taker.find()
        && (taker.group(1) == null
            || Pattern.compile(";\\s*return\\s+" + taker.group(1) + "\\s*;")
                .matcher(code.text())
                .region(code.closing(open) + 1, function.extent().end())
                .lookingAt());
  }

  private boolean endsInGlue(List<Range> operands) {
    if (operands.isEmpty()) {
      return false;
    }
    Range last = operands.get(operands.size() - 1);
    Range written = valueOf(last);
    if (code.text().startsWith("{", written.start())) {
      return endsInGlue(code.parts(written.start()));
    }
    List<Range> appended = uses(last, APPENDED, open);
    return isGlue(appended.isEmpty() ? last : appended.get(appended.size() - 1));
  }

  /** Whether an expression is glue, or a variable whose latest value is. */
  private boolean isGlue(Range expression) {
    Range value = latest(expression);
    int call = lastCall(value);
    List<Range> arguments = call < 0 ? List.of() : code.parts(call);
    if (calledInLlvm(value).equals("getNode")) {
      return arguments.size() > 2 && code.compact(arguments.get(2)).equals("MVT::Glue");
    }
    Range owner = new Range(value.start(), code.endOfName(value.start()));
    if (!code.compact(value).equals(code.text(owner) + ".getValue(1)")) {
      return false;
    }
    return MAKE_GLUE.contains(calledInLlvm(latest(owner)));
  }

  /** What was last assigned to a variable before it is used; any other expression itself. */
  private Range latest(Range use) {
    List<Range> assigned = uses(use, ASSIGNED, use.start());
    return assigned.isEmpty() ? use : assigned.get(assigned.size() - 1);
  }

  /** What follows a variable's mentions before an offset, as the group of a regular expression. */
  private List<Range> uses(Range variable, Pattern form, int before) {
    List<Range> found = new ArrayList<>();
    for (Range mention : mentions(variable, before)) {
      Matcher rest = form.matcher(code.text()).region(mention.end(), before);
      if (rest.lookingAt()) {
        found.add(new Range(rest.start(1), rest.end(1)));
      }
    }
    return found;
  }

  private List<Range> mentions(Range variable, int before) {
    return code.mentions(code.compact(variable), new Range(function.extent().start(), before));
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

  private List<Result> results(Range argument) {
    Range declared = initialiser(TYPES, argument);
    Range written = declared != null ? declared : argument;
    String text = code.compact(written);
    if (text.startsWith("{")) {
      return code.parts(written.start()).stream().map(this::result).toList();
    } else if (text.endsWith(")") && text.matches("\\w+(\\.|->)getVTList\\(.*")) {
      List<Range> types = code.parts(code.text().indexOf('(', written.start()));
      return types.size() == 1 ? results(types.get(0)) : types.stream().map(this::result).toList();
    }
    boolean single =
        result(written) != Result.UNKNOWN
            || calledInLlvm(written).matches("get(Simple)?ValueType")
            || mentions(written, open).stream()
                .anyMatch(
                    each ->
                        isDeclaredAs(ONE_TYPE, each) && !code.text().startsWith("[", each.end()));
    return single ? List.of(result(written)) : List.of();
  }

  private Result result(Range type) {
    String text = code.compact(type);
    if (text.matches("MVT::\\w+")) {
      return text.equals("MVT::Other")
          ? Result.CHAIN
          : text.equals("MVT::Glue") ? Result.GLUE : Result.VALUE;
    }
    return calledInLlvm(type).equals("getPointerTy") ? Result.VALUE : Result.UNKNOWN;
  }

  private static Optional<Boolean> yieldsChain(List<Result> results) {
    boolean chain = results.contains(Result.CHAIN);
    return chain || !(results.isEmpty() || results.contains(Result.UNKNOWN))
        ? Optional.of(chain)
        : Optional.empty();
  }

  private boolean isDeclaredAs(Pattern types, Range name) {
    return types
        .matcher(code.text())
        .region(Math.max(0, name.start() - TYPE_REACH), name.start())
        .find();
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
    List<Range> mentions = mentions(use, open);
    if (mentions.isEmpty()) {
      return null;
    }
    Range last = mentions.get(mentions.size() - 1);
    int equals = code.skipSpace(last.end());
    if (code.text().startsWith("[", equals)) {
      equals = code.skipSpace(code.closing(equals) + 1);
    }
    int end = code.text().indexOf(';', equals);
    return isDeclaredAs(types, last) && code.text().startsWith("=", equals) && end >= 0
        ? new Range(code.skipSpace(equals + 1), end)
        : null;
  }
}
