package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.cpp.CodeText.Range;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of one {@code getNode} or {@code getMemIntrinsicNode}. */
final class NodeBuilds {
  private static final Pattern TYPE_QUERY = Pattern.compile(".*get(Pointer|XLen)(Ty|VT)\\(.*\\)");

  private static final Pattern CHAIN =
      Pattern.compile("\\{?(\\w*Chain|[\\w.>-]+get(Chain|EntryNode)\\(\\))([,}].*)?");
  private static final List<String> TYPES = List.of("SDVTList ", "auto ");
  private static final List<String> VALUES = List.of("SDValue ", "> ");

  private final CppFunction function;
  private final CodeText code;
  private final int open;

  /** Takes the offset of the call's opening parenthesis. */
  NodeBuilds(CppFunction function, int open) {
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
      return new NodeBuild(place, Optional.empty(), OptionalInt.empty());
    }
    List<Range> rest = arguments.subList(3, arguments.size());
    boolean memory = code.text().startsWith("IntrinsicNode", open - "IntrinsicNode".length());
    return new NodeBuild(
        place,
        yieldsChain(arguments.get(2)).or(() -> startsWithChain(rest)),
        operands(memory && !rest.isEmpty() ? rest.subList(0, 1) : rest));
  }

  private Optional<Boolean> startsWithChain(List<Range> operands) {
    if (operands.isEmpty()) {
      return Optional.empty();
    }
    Range declared = initialiser(VALUES, operands.get(0));
    boolean chain =
        CHAIN.matcher(code.compact(operands.get(0))).matches()
            || (declared != null && CHAIN.matcher(code.compact(declared)).matches());
    return chain ? Optional.of(true) : Optional.empty();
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
    String text = code.compact(type);
    return text.matches("MVT::\\w+") || TYPE_QUERY.matcher(text).matches();
  }

  private OptionalInt operands(List<Range> arguments) {
    if (arguments.size() != 1) {
      boolean flags = !arguments.isEmpty() && isFlags(arguments.get(arguments.size() - 1));
      return flags ? OptionalInt.empty() : OptionalInt.of(arguments.size());
    }
    Range only = arguments.get(0);
    Range declared = initialiser(VALUES, only);
    Range written = declared != null ? declared : only;
    if (code.text().charAt(written.start()) == '{') {
      return OptionalInt.of(code.parts(written.start()).size());
    }
    boolean single = isOneValue(only) || code.compact(only).matches(".*getOperand\\(\\d+\\)");
    return single ? OptionalInt.of(1) : OptionalInt.empty();
  }

  /** Whether an argument is a variable that the function declares as an {@code SDValue}. */
  private boolean isOneValue(Range argument) {
    String name = code.compact(argument);
    return name.matches("\\w+")
        && Pattern.compile("\\bSDValue\\s+(?:[^;{}]*,\\s*)?" + name + "\\s*[=;]")
            .matcher(code.text())
            .region(function.extent().start(), open)
            .find();
  }

  private boolean isFlags(Range argument) {
    return code.compact(argument).contains("Flags");
  }

  /** The initialiser of a variable, if its latest mention before the call is its declaration. */
  private @Nullable Range initialiser(List<String> types, Range use) {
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
        types.stream().anyMatch(type -> code.text().startsWith(type, last.start() - type.length()));
    int end = code.text().indexOf(';', equals);
    return declares && code.text().startsWith("=", equals) && end >= 0
        ? new Range(code.skipSpace(equals + 1), end)
        : null;
  }
}
