package dev.tdlens.compiler.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Edits a root, held as a list of statements, as an author might. */
public final class RandomEdits {
  private static final Pattern NUMBER = Pattern.compile("\\b\\d+\\b");
  private static final Pattern WORD = Pattern.compile("[A-Za-z]\\w+");
  private static final String INCLUDED = "part.td";

  private final Random random;
  private final Supplier<String> newStatement;
  private final List<List<String>> versions = new ArrayList<>();
  private int includeFrom;
  private int includeTo;

  public RandomEdits(long seed, List<String> statements, Supplier<String> newStatement) {
    this.random = new Random(seed);
    this.newStatement = newStatement;
    versions.add(statements);
  }

  /** Makes one edit. Damage is often mended at once, so that most versions have few errors. */
  public void edit() {
    List<String> statements = new ArrayList<>(versions.get(versions.size() - 1));
    int at = random.nextInt(statements.size());
    String statement = statements.get(at);
    switch (random.nextInt(12)) {
      case 0 -> statements.add(newStatement.get());
      case 1 -> statements.add(at, newStatement.get());
      case 2 -> statements.set(at, "");
      case 3 -> Collections.swap(statements, at, Math.min(at + 1, statements.size() - 1));
      case 4 -> statements.set(at, statement.substring(0, random.nextInt(statement.length() + 1)));
      case 5 -> statements.set(at, replaceOne(statement, WORD, "misspelt"));
      case 6, 7 ->
          statements.set(at, replaceOne(statement, NUMBER, Integer.toString(random.nextInt(4))));
      case 8 -> {
        includeFrom = at;
        includeTo = at + random.nextInt(statements.size() - at + 1);
      }
      default -> statements = versions.get(Math.max(0, versions.size() - 2 - random.nextInt(3)));
    }
    versions.add(statements);
  }

  private String replaceOne(String text, Pattern kind, String replacement) {
    List<MatchResult> found = kind.matcher(text).results().toList();
    if (found.isEmpty()) {
      return text;
    }
    MatchResult chosen = found.get(random.nextInt(found.size()));
    return text.substring(0, chosen.start()) + replacement + text.substring(chosen.end());
  }

  /** Saves the current version, with some of its statements in an included file. */
  public void save(MemorySources sources) {
    List<String> statements = new ArrayList<>(versions.get(versions.size() - 1));
    int to = Math.min(includeTo, statements.size());
    List<String> moved = statements.subList(Math.min(includeFrom, to), to);
    sources.put(INCLUDED, String.join("\n", moved));
    if (!moved.isEmpty()) {
      moved.clear();
      moved.add("include \"" + INCLUDED + "\"");
    }
    sources.put(MemorySources.ROOT, String.join("\n", statements));
  }
}
