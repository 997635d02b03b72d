package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The definitions of one file, found by matching brackets. Making it does not load the grammar.
 *
 * @param signatures every function that is declared or defined here
 * @param classes the classes that are defined here, each with its direct bases
 * @param macros the macros that are defined here to call something
 */
public record CppOutline(
    SourceFile file,
    CodeText code,
    List<CppFunction> functions,
    List<CppVariable> variables,
    List<CppSignature> signatures,
    Map<String, List<String>> classes,
    Set<String> namespaces,
    Set<String> macros) {

  /** Each place where the code has a name, such as {@code Toy::ADD}. */
  public List<Span> spansOf(String name) {
    return code.mentions(name, code.whole()).stream()
        .map(found -> new Span(Anchor.startOf(file.path()), found.start(), found.end()))
        .toList();
  }

  public static CppOutline of(SourceFile file) {
    return new OutlineScanner(file).scan();
  }
}
