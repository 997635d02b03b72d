package dev.tdlens.server.workspace.recording;

import dev.tdlens.compiler.isel.replay.Recorder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the IR of a test says of each function's subtarget. */
final class TestAttributes {
  private static final Pattern TRIPLE = Pattern.compile("(?m)^\\s*target triple\\s*=.*");
  private static final Pattern GROUP =
      Pattern.compile("(?m)^\\s*attributes (#\\d+)\\s*=\\s*\\{(.*)}");
  private static final Pattern DEFINITION =
      Pattern.compile("(?m)^\\s*define\\b[^@]*@(?:\"([^\"]*)\"|([^(\\s]+))\\s*\\(");
  private static final Pattern REFERENCE = Pattern.compile("#\\d+");

  private final String triple;
  private final Map<String, String> byFunction = new HashMap<>();

  TestAttributes(String test) {
    triple = TRIPLE.matcher(test).results().map(MatchResult::group).findFirst().orElse("");
    Map<String, String> groups = new HashMap<>();
    GROUP.matcher(test).results().forEach(group -> groups.put(group.group(1), group.group(2)));
    for (Matcher define = DEFINITION.matcher(test); define.find(); ) {
      int end = define.end();
      for (int depth = 1; depth > 0 && end < test.length(); end++) {
        depth += test.charAt(end) == '(' ? 1 : test.charAt(end) == ')' ? -1 : 0;
      }
      String attributes = test.substring(end, Math.max(end, test.indexOf('{', end)));
      byFunction.put(
          Objects.requireNonNullElse(define.group(1), define.group(2)),
          REFERENCE
              .matcher(attributes)
              .replaceAll(group -> Matcher.quoteReplacement(groups.getOrDefault(group.group(), "")))
              .strip());
    }
  }

  /**
   * As {@code llc} has it, a function's own processor wins, and {@code -mattr} follows its
   * features.
   */
  Recorder.Options optionsOf(String function, RunLine run) {
    // A function that was not found shares its facts with no other.
    String attributes = byFunction.getOrDefault(function, "@" + function);
    List<String> features =
        Stream.concat(
                valueOf("target-features", attributes).stream(), run.valuesOf("mattr").stream())
            .flatMap(list -> Arrays.stream(list.split(",")))
            .filter(flag -> !flag.isBlank())
            .map(String::strip)
            .toList();
    String cpu =
        valueOf("target-cpu", attributes)
            .or(() -> run.valuesOf("mcpu").stream().findFirst())
            .orElse("");
    return new Recorder.Options(String.join(" ", run.flags()), triple + attributes, cpu, features);
  }

  private static Optional<String> valueOf(String key, String attributes) {
    return Pattern.compile("\"" + key + "\"\\s*=\\s*\"([^\"]*)\"")
        .matcher(attributes)
        .results()
        .map(found -> found.group(1))
        .findFirst();
  }
}
