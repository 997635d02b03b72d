package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.eval.operator.PosixSyntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The expression of an {@code instregex}. It matches the start of a name, and is run on a whole
 * {@link NameTree} at once: each part turns a set of prefixes into the set of longer ones.
 */
public final class NameRegex {
  private static final int UNBOUNDED = Integer.MAX_VALUE;
  private static final Part ANYTHING = new Repeat(new Letter(letter -> true), 0, UNBOUNDED);
  private static final Pattern BOUNDS = Pattern.compile("\\{(\\d+)(,(\\d*))?}");
  private static final Pattern BRACKET =
      Pattern.compile("\\[\\^?+]?+(?:\\[([:=.]).*?\\1]|[^]])*+]");

  // A state is a node of the tree, followed by these two bits.
  private static final int FLAGS = 2;
  private static final int ENDED = 1;
  private static final int WATCHED = 2;

  private sealed interface Part {}

  private record Letter(IntPredicate accepts) implements Part {}

  private record Edge(boolean isStart) implements Part {}

  private record Repeat(Part part, int least, int most) implements Part {}

  private record Choice(List<Alternative> alternatives) implements Part {}

  private record Alternative(String text, List<Part> parts) {}

  private final String text;
  private final Choice whole;
  private int at;

  private NameRegex(String text) {
    this.text = text;
    Choice written = choice();
    whole = text.startsWith("^") ? looseAfterFirst(written) : written;
  }

  /** Why LLVM cannot read an expression, if it cannot. */
  public static @Nullable String faultIn(String text) {
    return text.isEmpty() ? null : PosixSyntax.faultIn(text);
  }

  /** Null for an expression that has a fault, a back-reference or a word's edge. */
  static @Nullable NameRegex read(String text) {
    return text.isEmpty() || PosixSyntax.isPlain(text) ? new NameRegex(text) : null;
  }

  /** LLVM anchors an expression only if it has no {@code ^}, so {@code ^A|B} finds B anywhere. */
  private static Choice looseAfterFirst(Choice written) {
    List<Alternative> all = new ArrayList<>(written.alternatives);
    for (int i = 1; i < all.size(); i++) {
      List<Part> parts = new ArrayList<>(all.get(i).parts);
      if (!all.get(i).text.startsWith("^")) {
        parts.add(0, ANYTHING);
      }
      all.set(i, new Alternative(all.get(i).text, parts));
    }
    return new Choice(all);
  }

  private Choice choice() {
    List<Alternative> alternatives = new ArrayList<>();
    do {
      int start = at;
      List<Part> parts = new ArrayList<>();
      while (at < text.length() && text.charAt(at) != '|' && text.charAt(at) != ')') {
        parts.add(repeated(atom()));
      }
      alternatives.add(new Alternative(text.substring(start, at), parts));
    } while (at < text.length() && text.charAt(at++) == '|');
    return new Choice(alternatives);
  }

  private Part atom() {
    char first = text.charAt(at++);
    return switch (first) {
      case '(' -> choice();
      case '^', '$' -> new Edge(first == '^');
      case '.' -> new Letter(letter -> true);
      case '[' -> bracket();
      default -> {
        char wanted = first == '\\' ? text.charAt(at++) : first;
        yield new Letter(letter -> letter == wanted);
      }
    };
  }

  private Part bracket() {
    Matcher bracket = BRACKET.matcher(text).region(at - 1, text.length());
    at = bracket.lookingAt() ? bracket.end() : text.length();
    return new Letter(PosixSyntax.lettersOf(text.substring(bracket.regionStart(), at)));
  }

  private Part repeated(Part atom) {
    char sign = at < text.length() ? text.charAt(at) : ' ';
    if (sign == '*' || sign == '+' || sign == '?') {
      at++;
      return new Repeat(atom, sign == '+' ? 1 : 0, sign == '?' ? 1 : UNBOUNDED);
    }
    Matcher bounds = sign == '{' ? BOUNDS.matcher(text).region(at, text.length()) : null;
    if (bounds == null || !bounds.lookingAt()) {
      return atom;
    }
    at = bounds.end();
    String most = bounds.group(bounds.group(2) == null ? 1 : 3);
    return new Repeat(
        atom,
        Integer.parseInt(bounds.group(1)),
        most.isEmpty() ? UNBOUNDED : Integer.parseInt(most));
  }

  String text() {
    return text;
  }

  int[] namesIn(NameTree tree) {
    BitSet names = new BitSet();
    int covered = NameTree.ROOT;
    for (int state : sorted(new Walk(tree, null).over(whole, new int[] {NameTree.ROOT}))) {
      int node = state >> FLAGS;
      if (node >= covered) {
        boolean exact = (state & ENDED) != 0;
        tree.namesFrom(node).limit(exact ? 1 : Long.MAX_VALUE).forEach(names::set);
        covered = exact ? covered : tree.end(node);
      }
    }
    return names.stream().toArray();
  }

  /** The alternatives by which no name is matched, without those that lie inside such a one. */
  List<String> idleAlternatives(NameTree tree) {
    List<String> idle = new ArrayList<>();
    collectIdle(whole, tree, idle);
    return idle;
  }

  private void collectIdle(Part part, NameTree tree, List<String> idle) {
    if (part instanceof Repeat repeat) {
      collectIdle(repeat.part, tree, idle);
    } else if (part instanceof Choice choice) {
      for (Alternative alternative : choice.alternatives) {
        if (choice.alternatives.size() == 1 || isTaken(alternative, tree)) {
          alternative.parts.forEach(inner -> collectIdle(inner, tree, idle));
        } else {
          idle.add(alternative.text);
        }
      }
    }
  }

  private boolean isTaken(Alternative alternative, NameTree tree) {
    for (int state : new Walk(tree, alternative).over(whole, new int[] {NameTree.ROOT})) {
      if ((state & WATCHED) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Sorts some states and drops the repeats, in place. */
  private static int[] sorted(int[] states) {
    Arrays.sort(states);
    int count = 0;
    for (int state : states) {
      if (count == 0 || states[count - 1] != state) {
        states[count++] = state;
      }
    }
    return Arrays.copyOf(states, count);
  }

  /** One run on a tree, which marks the states that have come through one alternative. */
  private record Walk(NameTree tree, @Nullable Alternative watched) {
    int[] over(Part part, int[] states) {
      if (part instanceof Letter letter) {
        return overLetter(letter, states);
      } else if (part instanceof Edge edge) {
        return edge.isStart
            ? IntStream.of(states).filter(state -> tree.depth(state >> FLAGS) == 0).toArray()
            : IntStream.of(states)
                .filter(state -> tree.isWholeName(state >> FLAGS))
                .map(state -> state | ENDED)
                .toArray();
      } else if (part instanceof Repeat repeat) {
        return overRepeat(repeat, states);
      }
      int[] all = {};
      for (Alternative alternative : ((Choice) part).alternatives) {
        all = joined(all, overAlternative(alternative, states));
      }
      return sorted(all);
    }

    private int[] overAlternative(Alternative alternative, int[] states) {
      int[] now = states;
      for (int i = 0; i < alternative.parts.size() && now.length > 0; i++) {
        now = over(alternative.parts.get(i), now);
      }
      return alternative == watched ? IntStream.of(now).map(s -> s | WATCHED).toArray() : now;
    }

    private int[] overLetter(Letter letter, int[] states) {
      int[] next = new int[states.length];
      int count = 0;
      for (int state : states) {
        int node = state >> FLAGS;
        int end = (state & ENDED) == 0 ? tree.end(node) : node;
        for (int child = node + 1; child < end; child = tree.end(child)) {
          if (letter.accepts.test(tree.letter(child))) {
            next = count < next.length ? next : Arrays.copyOf(next, 2 * count);
            next[count++] = child << FLAGS | (state & WATCHED);
          }
        }
      }
      return Arrays.copyOf(next, count);
    }

    private int[] overRepeat(Repeat repeat, int[] states) {
      int[] now = states;
      for (int i = 0; i < repeat.least && now.length > 0; i++) {
        now = over(repeat.part, now);
      }
      if (repeat.most - repeat.least == 1) {
        return sorted(joined(now, over(repeat.part, now)));
      }
      BitSet seen = new BitSet();
      IntStream.of(now).forEach(seen::set);
      for (int i = repeat.least; i < repeat.most && now.length > 0; i++) {
        now = IntStream.of(over(repeat.part, now)).filter(state -> !seen.get(state)).toArray();
        IntStream.of(now).forEach(seen::set);
      }
      return seen.stream().toArray();
    }

    private static int[] joined(int[] a, int[] b) {
      int[] both = Arrays.copyOf(a, a.length + b.length);
      System.arraycopy(b, 0, both, a.length, b.length);
      return both;
    }
  }
}
