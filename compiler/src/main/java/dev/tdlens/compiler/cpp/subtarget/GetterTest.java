package dev.tdlens.compiler.cpp.subtarget;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A predicate that is one getter, such as {@code !Subtarget->hasFast()}. It needs no parser. */
record GetterTest(String getter, boolean negated) {
  private static final Pattern FORM =
      Pattern.compile("\\s*(!?)\\s*(?:Subtarget|HST)(?:->|\\.)(\\w+)\\(\\)\\s*");

  private static final Pattern BYTE_ORDER =
      Pattern.compile("\\s*MF->getDataLayout\\(\\)\\.is(Little|Big)Endian\\(\\)\\s*");

  /** The getter that all tests of the byte order are read as. */
  static final String LITTLE_ENDIAN = "isLittleEndian";

  static @Nullable GetterTest of(String code) {
    Matcher order = BYTE_ORDER.matcher(code);
    if (order.matches()) {
      return new GetterTest(LITTLE_ENDIAN, order.group(1).equals("Big"));
    }
    Matcher parts = FORM.matcher(code);
    return parts.matches() ? new GetterTest(parts.group(2), !parts.group(1).isEmpty()) : null;
  }
}
