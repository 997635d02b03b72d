package dev.tdlens.compiler.machine.schedule;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The names of all instructions, as a tree with one node for each prefix. A regular expression
 * walks it from the root, and so visits only the prefixes that it can match, each of them once for
 * all the names that share it. Any thread may use it.
 */
public final class NameTree {
  static final int ROOT = 0;

  private final List<String> names;

  /** The nodes are in preorder, so a node's subtree is the nodes from it up to its {@code end}. */
  private final int[] end;

  private final int[] depth;

  /** For each node, the first name at or below it; and after the last node, the count of names. */
  private final int[] firstName;

  private final Map<String, int[]> matches = new ConcurrentHashMap<>();
  private final Map<String, List<String>> idle = new ConcurrentHashMap<>();

  /** The names must be sorted and distinct. */
  public NameTree(List<String> names) {
    this.names = names;
    int[] shared = new int[names.size()];
    int nodes = 1;
    int longest = 0;
    for (int i = 0; i < shared.length; i++) {
      shared[i] = i == 0 ? 0 : sharedLength(names.get(i - 1), names.get(i));
      nodes += names.get(i).length() - shared[i];
      longest = Math.max(longest, names.get(i).length());
    }
    end = new int[nodes];
    depth = new int[nodes];
    firstName = new int[nodes + 1];
    Arrays.fill(end, nodes);
    firstName[nodes] = names.size();
    int[] path = new int[longest + 1];
    int next = 1;
    for (int i = 0; i < shared.length; i++) {
      for (int level = shared[i] + 1; i > 0 && level <= names.get(i - 1).length(); level++) {
        end[path[level]] = next;
      }
      for (int level = shared[i] + 1; level <= names.get(i).length(); level++, next++) {
        path[level] = next;
        depth[next] = level;
        firstName[next] = i;
      }
    }
  }

  private static int sharedLength(String a, String b) {
    int length = 0;
    while (length < Math.min(a.length(), b.length()) && a.charAt(length) == b.charAt(length)) {
      length++;
    }
    return length;
  }

  public List<String> names() {
    return names;
  }

  /** A name's place among the {@link #names}; negative if it has none. */
  int placeOf(String name) {
    return Collections.binarySearch(names, name);
  }

  /** The places of the names that an expression matches, in order. The array is shared. */
  int[] matching(NameRegex regex) {
    return matches.computeIfAbsent(regex.text(), text -> regex.namesIn(this));
  }

  /** The alternatives of an expression by which no name is matched. */
  public List<String> idleIn(NameRegex regex) {
    return idle.computeIfAbsent(regex.text(), text -> regex.idleAlternatives(this));
  }

  /** The node after a subtree. A node's first child follows it, and each child ends at the next. */
  int end(int node) {
    return end[node];
  }

  int depth(int node) {
    return depth[node];
  }

  /** The last character of a node's prefix. */
  char letter(int node) {
    return names.get(firstName[node]).charAt(depth[node] - 1);
  }

  boolean isWholeName(int node) {
    return !names.isEmpty() && names.get(firstName[node]).length() == depth[node];
  }

  /** The places of the names that start with a node's prefix. */
  IntStream namesFrom(int node) {
    return IntStream.range(firstName[node], firstName[end[node]]);
  }
}
