package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.regex.Pattern;

/**
 * That a function exists, whether or not its body is in the same file.
 *
 * @param owner the innermost class or namespace, or the qualifier of the name
 * @param leavesObject whether it is {@code const} or {@code static}, and so cannot change the
 *     object that it is called on
 * @param span where the name stands
 * @param parameters the text between the parentheses
 */
public record CppSignature(
    String owner, String name, boolean leavesObject, Span span, String parameters) {
  private static final Pattern BRACKETED = Pattern.compile("<[^<>]*>|\\([^()]*\\)|\\{[^{}]*}");

  /** The parameters, each without what it has in brackets. */
  public List<String> parameterList() {
    String flat = parameters.strip();
    while (BRACKETED.matcher(flat).find()) {
      flat = BRACKETED.matcher(flat).replaceAll(" ");
    }
    return flat.isEmpty() || flat.equals("void") ? List.of() : List.of(flat.split(",", -1));
  }

  /** Whether it can be called with so many arguments. */
  public boolean takes(int arguments) {
    List<String> all = parameterList();
    long required = all.stream().filter(parameter -> !parameter.contains("=")).count();
    return parameters.contains("...") || (required <= arguments && arguments <= all.size());
  }
}
