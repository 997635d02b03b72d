package dev.tdlens.compiler.eval.operator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Sizes;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.ByteText;
import org.jspecify.annotations.Nullable;

/** The operators on strings. Lengths and positions count UTF-8 bytes. */
final class StringOperators {
  private StringOperators() {}

  static @Nullable Value fold(Call.Site site, Value[] operands, Context context) {
    if (site.operator() == Operator.INTERLEAVE) {
      return operands[0] instanceof ListValue list && operands[1] instanceof StringValue separator
          ? interleave(list, separator.value(), context)
          : null;
    }
    if (site.operator() == Operator.SUBST) {
      return substitute(site, operands[0], operands[1], operands[2], context);
    }
    if (!(operands[0] instanceof StringValue text)) {
      return null;
    }
    return switch (site.operator()) {
      case STRCONCAT -> operands[1] instanceof StringValue tail ? join(text, tail, context) : null;
      case TOLOWER -> shiftLetters(text.value(), 'A', 'a', context);
      case TOUPPER -> shiftLetters(text.value(), 'a', 'A', context);
      case MATCH ->
          operands[1] instanceof StringValue regex
              ? BitValue.of(NamePattern.compile(regex, site, context).test(text.value()))
              : null;
      case SUBSTR ->
          operands[1] instanceof IntValue start && operands[2] instanceof IntValue length
              ? substring(site, text, start.value(), length.value(), context)
              : null;
      case FIND ->
          operands[1] instanceof StringValue wanted && operands[2] instanceof IntValue start
              ? find(site, text, wanted, start.value(), context)
              : null;
      default -> throw new IllegalArgumentException(site.operator().name());
    };
  }

  /** A string with one character for each byte. */
  static String bytesOf(String text, Context context) {
    context.world().spend(text.length() / Long.BYTES);
    return new String(ByteText.encode(text), ISO_8859_1);
  }

  private static String fromBytes(String bytes) {
    return ByteText.decode(bytes.getBytes(ISO_8859_1));
  }

  private static Value join(StringValue head, StringValue tail, Context context) {
    Sizes.newString((long) head.value().length() + tail.value().length(), context);
    String joined = head.value().concat(tail.value());
    boolean mayMend = !tail.value().isEmpty() && ByteText.isStray(tail.value(), 0);
    return new StringValue(
        mayMend ? ByteText.mended(joined) : joined, head.isCode() || tail.isCode());
  }

  private static Value shiftLetters(String text, char from, char to, Context context) {
    Sizes.newString(text.length(), context);
    char[] letters = text.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= from && letters[i] < from + 26) {
        letters[i] = (char) (letters[i] - from + to);
      }
    }
    return StringValue.of(new String(letters));
  }

  /** The result is code if any element but the first is (LLVM's interleaveStringList). */
  private static @Nullable Value interleave(ListValue list, String separator, Context context) {
    boolean strings = list.type().element() == Type.STRING;
    StringBuilder text = new StringBuilder();
    boolean code = false;
    for (int i = 0; i < list.size(); i++) {
      text.append(i == 0 ? "" : separator);
      Value element = strings ? list.get(i) : Conversions.toInt(list.get(i));
      if (element instanceof StringValue string) {
        text.append(string.value());
        code |= i > 0 && string.isCode();
      } else if (element instanceof IntValue number) {
        text.append(number.value());
      } else {
        return null;
      }
      Limit.STRING_LENGTH.check(text.length());
    }
    Sizes.newString(text.length(), context);
    return new StringValue(ByteText.mended(text.toString()), code);
  }

  private static @Nullable Value substitute(
      Call.Site site, Value target, Value replacement, Value in, Context context) {
    if (target instanceof Def && replacement instanceof Def && in instanceof Def) {
      return in == target ? replacement : in;
    }
    if (target instanceof Variable from
        && replacement instanceof Variable to
        && in instanceof Variable variable) {
      return new Variable(variable.is(from) ? to.name() : variable.name(), site.type());
    }
    if (!(target instanceof StringValue from
        && replacement instanceof StringValue to
        && in instanceof StringValue text)) {
      return null;
    }
    String old = bytesOf(from.value(), context);
    if (old.isEmpty()) {
      throw context.refuse(site, "!subst would never finish replacing the empty string.");
    }
    String bytes = bytesOf(text.value(), context);
    String fresh = bytesOf(to.value(), context);
    long length = bytes.length();
    for (int at = bytes.indexOf(old); at >= 0; at = bytes.indexOf(old, at + old.length())) {
      length += fresh.length() - old.length();
    }
    Sizes.newString(length, context);
    return StringValue.of(fromBytes(bytes.replace(old, fresh)));
  }

  private static Value substring(
      Call.Site site, StringValue text, long start, long length, Context context) {
    String bytes = bytesOf(text.value(), context);
    int from = position(site, bytes, start, context);
    if (length < 0) {
      throw context.refuse(site, "!substr cannot take " + length + " characters.");
    }
    String part = bytes.substring(from, from + (int) Math.min(length, bytes.length() - from));
    Sizes.newString(part.length(), context);
    return new StringValue(fromBytes(part), text.isCode());
  }

  private static Value find(
      Call.Site site, StringValue text, StringValue wanted, long start, Context context) {
    String bytes = bytesOf(text.value(), context);
    return IntValue.of(
        bytes.indexOf(bytesOf(wanted.value(), context), position(site, bytes, start, context)));
  }

  private static int position(Call.Site site, String bytes, long start, Context context) {
    if (start < 0 || start > bytes.length()) {
      throw context.refuse(
          site,
          site.operator()
              + " cannot start at "
              + start
              + " in a string of length "
              + bytes.length()
              + ".");
    }
    return (int) start;
  }
}
