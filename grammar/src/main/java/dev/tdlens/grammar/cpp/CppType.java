package dev.tdlens.grammar.cpp;

import java.util.List;

/**
 * A type as written, without qualifiers and template arguments.
 *
 * @param name a qualified name, or built-in words joined by spaces, as in {@code unsigned long}
 * @param mutableReference whether writing to a variable of this type changes another variable
 * @param sequence whether the declarator makes an array of the type
 */
public record CppType(String name, boolean mutableReference, boolean sequence) {
  public static CppType named(String name) {
    return new CppType(name, false, false);
  }

  /** The type among the words before a function's or field's name, ignoring specifiers. */
  static CppType ofWords(List<String> words) {
    StringBuilder name = new StringBuilder();
    for (String word : words) {
      switch (word) {
        case "static", "inline", "constexpr", "const", "virtual", "mutable", "explicit" -> {}
        default -> {
          if (!word.startsWith("LLVM_")) {
            name.append(name.isEmpty() ? "" : " ").append(word);
          }
        }
      }
    }
    return named(name.toString());
  }
}
