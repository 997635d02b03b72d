package dev.tdlens.compiler.machine.encoding;

import dev.tdlens.compiler.machine.encoding.DecoderTable.Entry;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.McTrait;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the encodings that LLVM's decoder generator cannot tell apart.
 *
 * <p>Two patterns that overlap need not be a conflict, since a special case may be tried before a
 * general one. And the generator may give up on patterns that do not overlap. So the only exact
 * test is to divide a table by the same fields as {@code FilterChooser}, and see what is left.
 */
public final class Ambiguities {
  private static final Comparator<Entry> GENERATOR_ORDER =
      Comparator.comparingInt((Entry entry) -> entry.pattern().width())
          .thenComparing(entry -> entry.encoding().isAdditional())
          .thenComparing(entry -> entry.encoding().instruction().name());

  private final boolean shortestFirst;
  private final List<List<Entry>> found = new ArrayList<>();

  private Ambiguities(LlvmRelease release) {
    shortestFirst = release.has(McTrait.SHORTEST_ENCODING_FIRST);
  }

  /** The groups that no field divides, each in the order of the table. */
  public static List<List<Entry>> in(DecoderTable table, LlvmRelease release) {
    Ambiguities search = new Ambiguities(release);
    search.divide(table.entries());
    return search.found;
  }

  private void divide(List<Entry> group) {
    if (group.size() < 2) {
      return;
    }
    BigInteger inAll = group.get(0).pattern().known();
    BigInteger inSome = inAll;
    int shortest = Integer.MAX_VALUE;
    for (Entry entry : group) {
      inAll = inAll.and(entry.pattern().known());
      inSome = inSome.or(entry.pattern().known());
      shortest = Math.min(shortest, entry.pattern().width());
    }
    Map<Optional<BigInteger>, List<Entry>> parts = byValueOf(inAll, group);
    if (parts.size() == 1) {
      BigInteger disputed = inSome.andNot(inAll);
      disputed = shortestFirst ? disputed.and(BitPattern.mask(shortest)) : disputed;
      parts = byValueOf(bestField(disputed, group), group);
    }
    if (parts.size() == 1) {
      found.add(group);
    } else {
      parts.values().forEach(this::divide);
    }
  }

  /** The entries by their value in a field. Those that do not fix all of it are one more part. */
  private static Map<Optional<BigInteger>, List<Entry>> byValueOf(
      BigInteger field, List<Entry> group) {
    Map<Optional<BigInteger>, List<Entry>> parts = new LinkedHashMap<>();
    for (Entry entry : group) {
      BitPattern pattern = entry.pattern();
      Optional<BigInteger> value =
          field.andNot(pattern.known()).signum() == 0
              ? Optional.of(pattern.ones().and(field))
              : Optional.empty();
      parts.computeIfAbsent(value, key -> new ArrayList<>()).add(entry);
    }
    return parts;
  }

  /**
   * Among bits that only some entries fix, the lowest whole run with the most values. If no entry
   * fixes a whole run, a group of just three may still be divided by a part of one.
   */
  private static BigInteger bestField(BigInteger disputed, List<Entry> group) {
    BigInteger best = BigInteger.ZERO;
    int mostParts = 1;
    for (BigInteger left = disputed; left.signum() != 0; left = left.andNot(lowestRun(left))) {
      int parts = byValueOf(lowestRun(left), group).size();
      if (parts > mostParts) {
        mostParts = parts;
        best = lowestRun(left);
      }
    }
    if (mostParts > 1 || group.size() != 3) {
      return best;
    }
    return group.stream()
        .sorted(GENERATOR_ORDER)
        .map(entry -> lowestRun(entry.pattern().known().and(disputed)))
        .filter(run -> run.signum() != 0)
        .findFirst()
        .orElse(best);
  }

  /** The lowest set bits that lie side by side. Adding the lowest of them carries through all. */
  private static BigInteger lowestRun(BigInteger bits) {
    return bits.andNot(bits.add(bits.and(bits.negate())));
  }
}
