package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.cpp.CodeText.Range;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Walks the declarations of a file, entering namespaces and classes and skipping bodies. */
final class OutlineScanner {
  private final SourceFile file;
  private final CodeText code;
  private final String text;
  private final List<CppFunction> functions = new ArrayList<>();
  private final List<CppVariable> variables = new ArrayList<>();
  private final List<CppSignature> signatures = new ArrayList<>();
  private final Map<String, List<String>> classes = new HashMap<>();
  private final Set<String> namespaces = new HashSet<>();
  private final Deque<String> scopes = new ArrayDeque<>(List.of(""));

  /** The names of the declaration being read, outside any brackets. */
  private final List<Range> words = new ArrayList<>();

  OutlineScanner(SourceFile file) {
    this.file = file;
    this.code = new CodeText(file);
    this.text = code.text();
  }

  CppOutline scan() {
    int at = 0;
    while (at < text.length()) {
      at = step(at);
    }
    return new CppOutline(
        file,
        code,
        List.copyOf(functions),
        List.copyOf(variables),
        List.copyOf(signatures),
        Map.copyOf(classes),
        Set.copyOf(namespaces),
        code.macros());
  }

  private int step(int at) {
    char c = text.charAt(at);
    if (CodeText.isWordPart(c)) {
      words.add(new Range(at, code.endOfName(at)));
      return words.get(words.size() - 1).end();
    }
    return switch (c) {
      case '(' -> afterParameters(at);
      case '{' -> afterBrace(at);
      case '[' -> code.closing(at) + 1;
      case '<' -> has("operator") ? at + 1 : afterTemplateArguments(at);
      case '=' -> has("operator") ? at + 1 : afterVariable(at + 1);
      case ';' -> afterVariable(at);
      case ':' -> isAccessLabel() ? label(at) : at + 1;
      case '}' -> leaveScope(at);
      default -> at + 1;
    };
  }

  private boolean isAccessLabel() {
    return words.size() == 1 && (has("public") || has("private") || has("protected"));
  }

  private int label(int colon) {
    words.clear();
    return colon + 1;
  }

  private int leaveScope(int brace) {
    if (scopes.size() > 1) {
      scopes.pop();
    }
    words.clear();
    return brace + 1;
  }

  private int afterTemplateArguments(int open) {
    int depth = 0;
    for (int at = open; at < text.length(); at++) {
      char c = text.charAt(at);
      depth += c == '<' ? 1 : c == '>' ? -1 : 0;
      if (depth == 0 || c == ';' || c == '{') {
        return depth == 0 ? at + 1 : at;
      }
    }
    return text.length();
  }

  private int afterBrace(int open) {
    int keyword = Math.max(indexOf("namespace"), Math.max(indexOf("class"), indexOf("struct")));
    if (has("enum")) {
      enumerators(open);
    } else if (keyword >= 0 || has("extern")) {
      enterScope(keyword);
      words.clear();
      return open + 1;
    } else {
      return afterVariable(open);
    }
    words.clear();
    return code.closing(open) + 1;
  }

  /** Enters the class or namespace whose keyword is one of the words, or a block without a name. */
  private void enterScope(int keyword) {
    List<String> names = new ArrayList<>();
    for (int i = keyword + 1; keyword >= 0 && i < words.size(); i++) {
      if (!word(i).matches("LLVM_\\w+|final|public|protected|private|virtual")) {
        names.add(unqualified(word(i)));
      }
    }
    String name = names.isEmpty() ? "" : names.remove(0);
    if (has("namespace")) {
      namespaces.add(name);
    } else if (!name.isEmpty()) {
      classes.put(name, List.copyOf(names));
    }
    scopes.push(name);
  }

  private static String unqualified(String name) {
    return name.substring(name.lastIndexOf(':') + 1);
  }

  private void enumerators(int open) {
    int keyword = Math.max(indexOf("enum"), indexOf("class"));
    boolean scoped = has("class") && keyword + 1 < words.size();
    String owner = scoped ? word(keyword + 1) : scopes.element();
    // An entry that a directive brings in, or leaves out, shifts the numbers after it.
    int directive = file.text().indexOf("\n#", open);
    String base = "0";
    int offset = 0;
    for (Range part : code.parts(open)) {
      int end = code.endOfName(part.start());
      int equals = code.skipSpace(end);
      if (text.startsWith("=", equals)) {
        base = text.substring(equals + 1, part.end());
        offset = 0;
      }
      boolean numbered = directive < 0 || directive > part.end();
      variables.add(
          new CppVariable(
              owner,
              text.substring(part.start(), end),
              part.start(),
              CppType.named("auto"),
              CppVariable.Kind.CONSTANT,
              numbered ? new CppVariable.Initial(base, offset++) : null));
    }
  }

  /** Reads a variable whose initialiser, which may be empty, starts at an offset. */
  private int afterVariable(int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) != ';' && text.charAt(end) != '}') {
      end = "({[".indexOf(text.charAt(end)) >= 0 ? code.closing(end) + 1 : end + 1;
    }
    end = Math.min(end, text.length());
    if (words.size() >= 2 && !has("using") && !has("class") && !has("struct") && !has("friend")) {
      Range name = words.get(words.size() - 1);
      boolean array = text.startsWith("[", code.skipSpace(name.end()));
      boolean pointer = text.substring(words.get(0).start(), name.start()).contains("*");
      variables.add(
          new CppVariable(
              scopes.element(),
              word(words.size() - 1),
              name.start(),
              new CppType(typeBeforeName().name(), false, array),
              (has("const") && !pointer) || has("constexpr")
                  ? CppVariable.Kind.CONSTANT
                  : CppVariable.Kind.MUTABLE,
              end > start ? new CppVariable.Initial(text.substring(start, end), 0) : null));
    }
    words.clear();
    return text.startsWith("}", end) ? end : end + 1;
  }

  /** After parentheses comes a body, a constructor's initialisers, or neither. */
  private int afterParameters(int open) {
    int close = code.closing(open);
    int at = code.skipSpace(close + 1);
    boolean constant = false;
    while (isTrailingWord(at)) {
      constant |= text.startsWith("const", at);
      at = code.skipSpace(code.endOfName(at));
    }
    List<CppFunction.Initializer> initializers = new ArrayList<>();
    if (text.startsWith(":", at)) {
      at = afterInitializers(at, initializers);
    }
    if (text.startsWith("{", at)) {
      int end = code.closing(at);
      if (!words.isEmpty()) {
        declare(constant, new Range(open + 1, close));
        functions.add(
            new CppFunction(
                file,
                code,
                head(new Range(open + 1, close), constant, initializers),
                new Range(at + 1, end)));
      }
      at = end + 1;
    } else if (words.size() >= 2 || (!words.isEmpty() && has(scopes.element()))) {
      declare(constant, new Range(open + 1, close));
    }
    words.clear();
    return at;
  }

  private void declare(boolean constant, Range parameters) {
    String written = word(words.size() - 1);
    String name = unqualified(written);
    int end = words.get(words.size() - 1).end();
    Span span = new Span(Anchor.startOf(file.path()), end - name.length(), end);
    signatures.add(
        new CppSignature(
            ownerOf(written), name, constant || has("static"), span, code.text(parameters)));
  }

  private String ownerOf(String written) {
    int colons = written.lastIndexOf("::");
    return colons > 0 ? unqualified(written.substring(0, colons)) : scopes.element();
  }

  private boolean isTrailingWord(int at) {
    return switch (text.substring(Math.min(at, text.length()), endOfWord(at))) {
      case "const", "override", "final", "noexcept" -> true;
      default -> false;
    };
  }

  private int endOfWord(int at) {
    return code.endOfName(Math.min(at, text.length()));
  }

  private int afterInitializers(int colon, List<CppFunction.Initializer> found) {
    int at = colon;
    do {
      int name = code.skipSpace(at + 1);
      int open = code.skipSpace(endOfWord(name));
      if (!text.startsWith("(", open) && !text.startsWith("{", open)) {
        return open;
      }
      found.add(
          new CppFunction.Initializer(
              text.substring(name, endOfWord(name)),
              code.parts(open).stream().map(code::compact).toList()));
      at = code.skipSpace(code.closing(open) + 1);
    } while (text.startsWith(",", at));
    return at;
  }

  private CppFunction.Head head(
      Range parameters, boolean constant, List<CppFunction.Initializer> initializers) {
    String written = word(words.size() - 1);

    int end = words.get(words.size() - 1).end();
    return new CppFunction.Head(
        ownerOf(written),
        new Range(end - written.length() + written.lastIndexOf(':') + 1, end),
        typeBeforeName(),
        has("template"),
        constant,
        parameters,
        List.copyOf(initializers));
  }

  private CppType typeBeforeName() {
    List<String> before = new ArrayList<>();
    for (int i = 0; i < words.size() - 1; i++) {
      before.add(word(i));
    }
    return CppType.ofWords(before);
  }

  private String word(int index) {
    return text.substring(words.get(index).start(), words.get(index).end());
  }

  private boolean has(String word) {
    return indexOf(word) >= 0;
  }

  private int indexOf(String word) {
    for (int i = 0; i < words.size(); i++) {
      Range range = words.get(i);
      if (range.end() - range.start() == word.length() && text.startsWith(word, range.start())) {
        return i;
      }
    }
    return -1;
  }
}
