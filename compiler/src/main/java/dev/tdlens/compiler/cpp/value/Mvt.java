package dev.tdlens.compiler.cpp.value;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A machine value type as C++ sees it. Its name tells all that the methods here answer.
 *
 * @param name the enumerator, without {@code MVT::}
 * @param element the name of the scalar type; empty for a type that holds no numbers
 * @param lanes the (least) number of elements; 0 for a scalar
 */
public record Mvt(String name, String element, int elementBits, int lanes, boolean scalable)
    implements CppValue {
  private static final Pattern NUMERIC =
      Pattern.compile("(?:(nx)?v(\\d{1,6}))?((?:i|f|bf|ppcf)(\\d{1,6}))");

  public static Mvt named(String name) {
    Matcher parts = NUMERIC.matcher(name);
    if (!parts.matches()) {
      return new Mvt(name, "", 0, 0, false);
    }
    int lanes = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
    return new Mvt(
        name, parts.group(3), Integer.parseInt(parts.group(4)), lanes, parts.group(1) != null);
  }

  public boolean isVector() {
    return lanes > 0;
  }

  public boolean isInteger() {
    return element.startsWith("i");
  }

  public boolean isFloatingPoint() {
    return !element.isEmpty() && !isInteger();
  }

  public int bits() {
    return elementBits * Math.max(lanes, 1);
  }

  @Override
  public String spelling() {
    return "MVT::" + name;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Mvt that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
