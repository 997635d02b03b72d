package dev.tdlens.compiler.cpp.subtarget;

import dev.tdlens.grammar.cpp.CodeText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A predicate that is one getter, such as {@code !Subtarget->hasFast()}. It needs no parser. */
record GetterTest(String receiver, String getter, boolean negated) {
  private static final Pattern FORM =
      Pattern.compile("\\s*(!?)\\s*(\\w+)(?:->|\\.)(\\w+)\\(\\)\\s*");

  private static final Pattern BYTE_ORDER =
      Pattern.compile("\\s*MF->getDataLayout\\(\\)\\.is(Little|Big)Endian\\(\\)\\s*");

  /** The getter that all tests of the byte order are read as. */
  static final String LITTLE_ENDIAN = "isLittleEndian";

  /** The selector's variable through which TableGen's own code reaches the subtarget. */
  static final String SUBTARGET = "Subtarget";

  static @Nullable GetterTest of(String written) {
    String code = CodeText.withPlainSpaces(written);
    Matcher order = BYTE_ORDER.matcher(code);
    if (order.matches()) {
      return new GetterTest(SUBTARGET, LITTLE_ENDIAN, order.group(1).equals("Big"));
    }
    Matcher parts = FORM.matcher(code);
    return parts.matches()
        ? new GetterTest(parts.group(2), parts.group(3), !parts.group(1).isEmpty())
        : null;
  }
}
