package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.text.SourceFile;
import java.util.List;
import java.util.Set;

/**
 * The definitions of one file, found by matching brackets. Making it does not load the grammar.
 *
 * @param declared the names of functions that are declared here without a body
 */
public record CppOutline(
    SourceFile file,
    CodeText code,
    List<CppFunction> functions,
    List<CppVariable> variables,
    Set<String> declared) {

  public static CppOutline of(SourceFile file) {
    return new OutlineScanner(file).scan();
  }
}
