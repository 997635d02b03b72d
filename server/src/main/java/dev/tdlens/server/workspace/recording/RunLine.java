package dev.tdlens.server.workspace.recording;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code llc} command of a test's {@code RUN} lines. The lines are read as data: nothing of
 * them is given to a shell, and of a pipeline only the flags of {@code llc} are kept.
 *
 * @param line the number of its first line
 * @param flags without the input, and without anything that names an output
 * @param obstacle why it cannot be run; empty if it can
 */
public record RunLine(int line, List<String> flags, String obstacle) {
  private static final Pattern RUN = Pattern.compile("\\bRUN:(.*)");
  private static final Pattern TOKEN =
      Pattern.compile("(\\|\\|?|&&|;)|(\\d?[<>]+&?|&>)|((?:\"[^\"]*\"|'[^']*'|[^\\s|;<>&\"'])+)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
  private static final Pattern LLC = Pattern.compile("(.*/)?llc(-\\d+)?(\\.exe)?");

  /** The options whose value is a file or folder to write to, or to read from. */
  private static final Pattern NAMES_FILE =
      Pattern.compile("--?(o|I|.*-(output|file|filename|dir|directory|path)(-.*)?)(=.*)?");

  /** Plugins are programs, and a response file may hold any option. */
  private static final Pattern LOADS = Pattern.compile("--?load(-pass-plugin)?(=.*)?|@.*");

  /** The commands that start {@code llc}, in their order. */
  public static List<RunLine> allIn(String test) {
    List<RunLine> runs = new ArrayList<>();
    StringBuilder command = new StringBuilder();
    int first = 0;
    int number = 0;
    for (String line : test.lines().toList()) {
      number++;
      Matcher run = RUN.matcher(line);
      if (run.find()) {
        first = command.isEmpty() ? number : first;
        String text = run.group(1).strip();
        command.append(text.replaceFirst("\\\\$", "")).append(' ');
        if (!text.endsWith("\\")) {
          split(command.toString(), first, runs);
          command.setLength(0);
        }
      }
    }
    return runs;
  }

  private static void split(String commands, int line, List<RunLine> into) {
    List<String> words = new ArrayList<>();
    String redirection = "";
    for (Matcher token = TOKEN.matcher(commands + ";"); token.find(); ) {
      if (token.group(1) != null) {
        if (words.stream().limit(3).anyMatch(word -> LLC.matcher(word).matches())) {
          into.add(of(words, line));
        }
        words.clear();
      } else if (token.group(2) == null && (redirection.isEmpty() || redirection.equals("<"))) {
        words.add(QUOTED.matcher(token.group(3)).replaceAll("$1$2"));
      }
      redirection = Objects.requireNonNullElse(token.group(2), "");
    }
  }

  private static RunLine of(List<String> words, int line) {
    if (!LLC.matcher(words.get(0)).matches()) {
      return new RunLine(line, List.of(), "it runs llc through '" + words.get(0) + "'");
    } else if (!words.contains("%s")) {
      return new RunLine(line, List.of(), "llc reads something other than the test");
    }
    List<String> flags = new ArrayList<>();
    for (int i = 1; i < words.size(); i++) {
      String word = words.get(i);
      String next = i + 1 < words.size() ? words.get(i + 1) : "%s";
      if (LOADS.matcher(word).matches()) {
        return new RunLine(line, List.of(), "it loads another file, with " + word);
      } else if (NAMES_FILE.matcher(word).matches()) {
        i +=
            !word.contains("=")
                    && (next.equals("-") || !(next.startsWith("-") || next.equals("%s")))
                ? 1
                : 0;
      } else if (word.contains("%") && !word.equals("%s") && !word.contains("%t")) {
        return new RunLine(line, List.of(), "it needs the substitution in " + word);
      } else if (!word.contains("%") && !word.equals("-")) {
        flags.add(word);
      }
    }
    return new RunLine(line, List.copyOf(flags), "");
  }

  /** The values of an option, whether they follow an equals sign or stand apart. */
  List<String> valuesOf(String option) {
    List<String> values = new ArrayList<>();
    for (int i = 0; i < flags.size(); i++) {
      String flag = flags.get(i).replaceFirst("^--?", "");
      if (flag.startsWith(option + "=")) {
        values.add(flag.substring(option.length() + 1));
      } else if (flag.equals(option) && i + 1 < flags.size()) {
        values.add(flags.get(i + 1));
      }
    }
    return values;
  }
}
