package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.World;
import dev.tdlens.compiler.record.StringValue;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The regular expression of a {@code !match} or {@code !instances}. It works on bytes, and in time
 * that grows only with the length of the text, unless it needs backtracking.
 */
final class NamePattern {
  /** Letters that every match starts with. They rule out most of the names that are searched. */
  private static final Pattern FIXED_START = Pattern.compile("\\^(\\w+)(?![*+?{])[^|]*+");

  private NamePattern() {}

  /** A test of whether any part of a text matches. */
  static Predicate<String> compile(StringValue expression, Call.Site site, Context context) {
    PosixSyntax.Translation translation;
    try {
      translation = PosixSyntax.translate(StringOperators.bytesOf(expression.value(), context));
    } catch (PatternSyntaxException e) {
      throw context.refuse(
          site,
          Failure.quote(expression) + " is not a regular expression: " + e.getDescription() + ".");
    }
    context.world().spend(translation.size());
    Predicate<String> search =
        translation.backtracks()
            ? backtracking(translation, site, context)
            : linear(translation, context.world());
    Matcher start = FIXED_START.matcher(expression.value());
    String prefix = start.matches() ? start.group(1) : "";
    return text -> text.startsWith(prefix) && search.test(StringOperators.bytesOf(text, context));
  }

  private static Predicate<String> linear(PosixSyntax.Translation translation, World world) {
    var pattern = com.google.re2j.Pattern.compile(translation.text());
    return bytes -> {
      world.spend(bytes.length() * translation.size() / Long.BYTES);
      return pattern.matcher(bytes).find();
    };
  }

  private static Predicate<String> backtracking(
      PosixSyntax.Translation translation, Call.Site site, Context context) {
    Pattern pattern = Pattern.compile(translation.text());
    return bytes -> {
      try {
        return pattern.matcher(new Metered(bytes, context.world())).find();
      } catch (StackOverflowError tooLong) {
        String message =
            "This string is too long for an expression with a back-reference or a word's edge.";
        throw context.failure(site.span(), Codes.LIMIT_EXCEEDED, message, null);
      }
    };
  }

  /** Charges for each character looked at, since a backtracking search need not end soon. */
  private record Metered(String text, World world) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      world.spend(1);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
