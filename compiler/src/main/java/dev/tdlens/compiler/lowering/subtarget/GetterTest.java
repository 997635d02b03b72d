package dev.tdlens.compiler.lowering.subtarget;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A predicate that is one getter, such as {@code !Subtarget->hasFast()}. It needs no parser. */
record GetterTest(String getter, boolean negated) {
  private static final Pattern FORM =
      Pattern.compile("\\s*(!?)\\s*(?:Subtarget|HST)(?:->|\\.)(\\w+)\\(\\)\\s*");

  static @Nullable GetterTest of(String code) {
    Matcher parts = FORM.matcher(code);
    return parts.matches() ? new GetterTest(parts.group(2), !parts.group(1).isEmpty()) : null;
  }
}
