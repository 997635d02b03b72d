package dev.tdlens.compiler;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes names such as {@code anonymous_12rr} out of messages. An anonymous {@code defm} gives its
 * defs such names, and no reader can look them up.
 */
final class NumberedNames {
  private static final Pattern NAME =
      Pattern.compile("\\b\\w*" + Records.ANONYMOUS_PREFIX + "[0-9]\\w*");

  private NumberedNames() {}

  /** The findings, with each such def called by its class. */
  static List<Diagnostic> replacedIn(List<Diagnostic> findings, Records records) {
    return findings.stream().map(each -> each.reworded(text -> replacedIn(text, records))).toList();
  }

  private static String replacedIn(String text, Records records) {
    return text.contains(Records.ANONYMOUS_PREFIX)
        ? NAME.matcher(text).replaceAll(name -> labelOf(name.group(), records))
        : text;
  }

  private static String labelOf(String name, Records records) {
    Def def = records.find(name);
    return Matcher.quoteReplacement(def == null ? name : def.label());
  }
}
