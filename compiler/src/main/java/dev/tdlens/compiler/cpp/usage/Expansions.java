package dev.tdlens.compiler.cpp.usage;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.grammar.cpp.CodeText;
import dev.tdlens.grammar.cpp.CodeText.Range;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The instructions that the backend's C++ puts in the place of others: each {@code BuildMI} under a
 * {@code case} or an {@code if} that tests for an opcode, in a function that then removes the
 * instruction.
 */
public final class Expansions {
  /**
   * What one instruction becomes.
   *
   * @param steps the instructions that are built for it, in the order of the code
   * @param complete whether no other instruction may be built
   * @param named the unqualified names in that code, among them any register that it handles itself
   */
  public record Expansion(List<Step> steps, boolean complete, Set<String> named) {}

  /** An instruction that is built, by its qualified name. */
  public record Step(String instruction, Span place) {}

  /** The statements under one or more labels. */
  private record Arm(CppFunction function, Range code, boolean shared) {}

  private static final Pattern LABEL =
      Pattern.compile("(?:case\\s+(\\w+(?:::\\w+)*)|default)\\s*:(?!:)");
  private static final Pattern OPCODE_TEST =
      Pattern.compile("\\([\\w.>-]+(?:\\(\\))?\\s*==\\s*(\\w+::\\w+)\\s*\\)\\s*\\{");
  private static final Pattern BUILD = Pattern.compile("\\b(?:BuildMI|setDesc)\\s*\\(");
  private static final Pattern DESCRIPTION = Pattern.compile("(?:.*[.>])?get\\((\\w+::\\w+)\\)");
  private static final Pattern CALL = Pattern.compile("(?<![\\w.>:])(\\w+)\\s*\\(");
  private static final Pattern MEMBER = Pattern.compile("::(\\w+)");
  private static final Pattern REMOVES =
      Pattern.compile("\\b(?:erase(?:From(?:Parent|Bundle))?|setDesc)\\s*\\(");
  private static final Pattern BRANCH = Pattern.compile("\\b(?:if|switch)\\b");

  /** The methods that LLVM calls to expand a pseudo. */
  private static final Set<String> HOOKS =
      Set.of("EmitInstrWithCustomInserter", "expandPostRAPseudo");

  private final CppIndex index;
  private final Set<String> reserved = new HashSet<>();
  private final Map<String, List<Arm>> arms = new HashMap<>();

  public Expansions(CppIndex index) {
    this.index = index;
    for (CppFunction function : index.functions("getReservedRegs")) {
      reserved.addAll(namesIn(new Arm(function, function.extent(), false)));
      helpersOf(new Arm(function, function.extent(), false))
          .forEach(helper -> reserved.addAll(namesIn(helper)));
    }
    for (CppOutline outline : index.outlines()) {
      if (outline.code().text().contains("BuildMI") || outline.code().text().contains("setDesc")) {
        outline.functions().forEach(this::collect);
      }
    }
  }

  private void collect(CppFunction function) {
    CodeText code = function.code();
    for (Range keyword : code.mentions("if", function.extent())) {
      int open = code.skipSpace(keyword.end());
      Matcher test = OPCODE_TEST.matcher(code.text()).region(open, function.extent().end());
      if (test.lookingAt()) {
        add(
            new ArrayList<>(List.of(test.group(1))),
            function,
            new Range(test.end(), code.closing(test.end() - 1)));
      }
    }
    for (Range keyword : code.mentions("switch", function.extent())) {
      int open = code.skipSpace(keyword.end());
      int brace = code.skipSpace(Math.min(code.closing(open) + 1, code.text().length()));
      if (code.text().startsWith("{", brace)) {
        collect(function, new Range(brace + 1, code.closing(brace)));
      }
    }
  }

  /** Splits the block of a switch at its own labels. */
  private void collect(CppFunction function, Range block) {
    CodeText code = function.code();
    Matcher label = LABEL.matcher(code.text());
    List<String> labels = new ArrayList<>();
    int start = block.start();
    for (int at = code.skipSpace(start); at < block.end(); at = code.skipSpace(at)) {
      char c = code.text().charAt(at);
      if ((c == 'c' || c == 'd') && label.region(at, block.end()).lookingAt()) {
        if (code.skipSpace(start) < at) {
          add(labels, function, new Range(start, at));
        }
        labels.add(Objects.requireNonNullElse(label.group(1), "default"));
        start = label.end();
        at = start;
      } else {
        at = c == '{' || c == '(' ? code.closing(at) + 1 : Math.max(at + 1, code.endOfName(at));
      }
    }
    add(labels, function, new Range(start, block.end()));
  }

  private void add(List<String> labels, CppFunction function, Range code) {
    Arm arm = new Arm(function, code, labels.size() > 1);
    labels.forEach(label -> arms.computeIfAbsent(label, key -> new ArrayList<>(1)).add(arm));
    labels.clear();
  }

  /** Whether {@code getReservedRegs} names a register, which then holds no allocated value. */
  public boolean mayBeReserved(String register) {
    return reserved.contains(register);
  }

  private static List<String> namesIn(Arm arm) {
    return arm.function.code().matches(MEMBER, arm.code).stream()
        .map(name -> name.group(1))
        .toList();
  }

  /** The ways in which an instruction, such as {@code Toy::COUNT}, is expanded. */
  public List<Expansion> of(String instruction) {
    return arms.getOrDefault(instruction, List.of()).stream()
        .flatMap(arm -> read(arm).stream())
        .toList();
  }

  /** The bodies of the functions of the same file that an arm calls for all its labels. */
  private List<Arm> helpersOf(Arm arm) {
    List<Arm> parts = new ArrayList<>();
    for (MatchResult call : arm.function.code().matches(CALL, arm.code)) {
      List<CppFunction> helpers =
          index.functions(call.group(1)).stream()
              .filter(helper -> helper.file() == arm.function.file() && helper != arm.function)
              .toList();
      if (helpers.size() == 1 && !isConditional(arm, call.start())) {
        CppFunction helper = helpers.get(0);
        // It is named where it is defined, where it is called, and perhaps where it is declared.
        long declared =
            index.signatures(helper.name()).stream()
                .filter(each -> each.span().anchor().equals(helper.span().anchor()))
                .count();
        boolean reused =
            helper.code().mentions(helper.name(), helper.code().whole()).size() > declared + 1;
        parts.add(new Arm(helper, helper.extent(), arm.shared || reused));
      }
    }
    return parts;
  }

  private Optional<Expansion> read(Arm arm) {
    List<Arm> parts = Stream.concat(Stream.of(arm), helpersOf(arm).stream()).toList();
    boolean removed =
        HOOKS.contains(arm.function.name())
            || parts.stream()
                .anyMatch(part -> !part.function.code().matches(REMOVES, part.code).isEmpty());
    List<Step> steps = new ArrayList<>();
    Set<String> named = new HashSet<>();
    boolean complete = true;
    for (Arm part : parts) {
      CodeText code = part.function.code();
      named.addAll(namesIn(part));
      for (MatchResult build : code.matches(BUILD, part.code)) {
        Optional<Step> step =
            isConditional(part, build.start())
                ? Optional.empty()
                : step(part.function, build.end() - 1);
        step.ifPresent(steps::add);
        complete &= step.isPresent();
      }
    }
    return removed && !steps.isEmpty()
        ? Optional.of(
            new Expansion(List.copyOf(steps), complete && parts.size() <= 2, Set.copyOf(named)))
        : Optional.empty();
  }

  /**
   * In code that serves several instructions, whatever comes after a test may be for just some of
   * them. That is not so once the test's statement has ended, unless it may have left the code.
   */
  private static boolean isConditional(Arm arm, int offset) {
    CodeText code = arm.function.code();
    List<MatchResult> tests =
        arm.shared ? code.matches(BRANCH, new Range(arm.code.start(), offset)) : List.of();
    if (tests.isEmpty()) {
      return false;
    }
    String since = code.text(new Range(tests.get(0).start(), offset));
    String statement =
        since.substring(Math.max(since.lastIndexOf(';'), since.lastIndexOf('}')) + 1);
    return since.contains("return")
        || statement.matches("(?s).*\\b(if|else)\\b.*")
        || since.chars().filter(c -> c == '{').count()
            != since.chars().filter(c -> c == '}').count();
  }

  private static Optional<Step> step(CppFunction function, int open) {
    for (Range argument : function.code().parts(open)) {
      Matcher description = DESCRIPTION.matcher(function.code().compact(argument));
      if (description.matches()) {
        Span place =
            new Span(Anchor.startOf(function.file().path()), argument.start(), argument.end());
        return Optional.of(new Step(description.group(1), place));
      }
    }
    return Optional.empty();
  }
}
