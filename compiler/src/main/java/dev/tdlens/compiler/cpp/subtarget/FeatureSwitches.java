package dev.tdlens.compiler.cpp.subtarget;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The features that the subtarget's C++ may switch, whatever the processor says: it assigns their
 * fields, or has their names in strings, as in {@code FS += "+sse2"}.
 */
final class FeatureSwitches {
  private static final Pattern STRING = Pattern.compile("\"( *)\"");
  private static final Pattern ASSIGNMENT = Pattern.compile("\\b(\\w++)\\s*=\\s*(true|false)\\b");

  /** Each as in {@code -mattr}: {@code +name} or {@code -name}. */
  private final Set<String> switches = new HashSet<>();

  FeatureSwitches(CppIndex index, Features features) {
    for (CppOutline outline : index.outlines()) {
      for (CppFunction function : outline.functions()) {
        if (index.classes().isSubtarget(function.owner())) {
          note(function, features);
        }
      }
    }
  }

  private void note(CppFunction function, Features features) {
    for (MatchResult string : function.matches(STRING)) {
      for (String name :
          function.file().text().substring(string.start(1), string.end(1)).split(",", -1)) {
        boolean signed = name.startsWith("+") || name.startsWith("-");
        switches.addAll(signed ? List.of(name) : List.of("+" + name, "-" + name));
      }
    }
    for (MatchResult write : function.matches(ASSIGNMENT)) {
      for (Feature feature : features.setting(write.group(1))) {
        switches.add((feature.value().equals(write.group(2)) ? "+" : "-") + feature.name());
      }
    }
  }

  boolean maySwitch(String feature, boolean on) {
    return switches.contains((on ? "+" : "-") + feature);
  }
}
