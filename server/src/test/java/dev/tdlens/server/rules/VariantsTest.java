package dev.tdlens.server.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.server.cli.ExitStatus;
import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each rule on its mistake written in other ways, and on near misses. A file in {@code variants} is
 * named after a rule and holds cases that start with {@code === title}. A case is TableGen that
 * extends the backend of the rules' pages. C++ follows {@code --- constructor} and {@code ---
 * functions}. The rule must report just the lines that end in {@code // error}, {@code // warning}
 * or {@code // info}, and {@code select} must replay its evidence. What stands before the first
 * case is put before each, and there {@code // gen: emitter} names the back ends of the build.
 */
class VariantsTest {
  private static final String CPP = "DemoISelLowering.cpp";
  private static final Pattern CASE =
      Pattern.compile(
          "(.*?)\n(.*?)(?:--- constructor\n(.*?))?(?:--- functions\n(.*))?", Pattern.DOTALL);
  private static final Pattern MARK = Pattern.compile("// (error|warning|info)$");

  record Variant(String rule, String title, String tablegen, String cpp) {
    @Override
    public String toString() {
      return rule + ": " + title;
    }
  }

  static List<Variant> variants() throws IOException {
    List<Variant> variants = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/variants"))) {
      for (Path file : files.sorted().toList()) {
        String rule = String.valueOf(file.getFileName()).replace(".txt", "");
        String[] cases = Files.readString(file).replace("\r", "").split("(?m)^=== ");
        Stream.of(cases).skip(1).forEach(text -> variants.add(parse(rule, cases[0], text)));
      }
    }
    return variants;
  }

  private static Variant parse(String rule, String shared, String text) {
    Matcher parts = CASE.matcher(text);
    assertThat(parts.matches()).isTrue();
    String constructor =
        parts.group(3) == null
            ? ""
            : """
            DemoTargetLowering::DemoTargetLowering(const TargetMachine &TM, const DemoSubtarget &STI)
                : TargetLowering(TM) {
            addRegisterClass(MVT::i32, &Demo::GPRRegClass);
            %s}
            """
                .formatted(parts.group(3));
    String functions = parts.group(4) == null ? "" : parts.group(4);
    return new Variant(rule, parts.group(1), shared + parts.group(2), constructor + functions);
  }

  @ParameterizedTest
  @MethodSource("variants")
  void theRuleReportsJustTheMarkedLines(Variant variant, @TempDir Path folder) throws IOException {
    Session session = Session.in(folder).withBackend(variant.tablegen);
    if (!variant.cpp.isEmpty()) {
      session.write(CPP, variant.cpp);
    }
    List<String> backEnds = backEndsOf(variant);
    if (!backEnds.isEmpty()) {
      session.write("tdlens.json", new Gson().toJson(Map.of("gen", backEnds)));
    }
    List<String> expected = marks(CPP, variant.cpp);
    expected.addAll(marks("Test.td", variant.tablegen));

    List<JsonObject> findings =
        session.lintAll("Demo.td").findings().stream()
            .filter(
                found ->
                    text(found, "code").equals(variant.rule)
                        || text(found, "severity").equals("error"))
            // The instructions that all cases share have no encodings.
            .filter(
                found ->
                    !(text(found, "code").equals("bad-encoding")
                        && text(found, "file").equals("Demo.td")))
            .toList();

    assertThat(findings.stream().flatMap(VariantsTest::places))
        .as(variant + " " + findings.stream().map(found -> text(found, "message")).toList())
        .containsExactlyInAnyOrderElementsOf(expected);
    for (JsonObject finding : findings) {
      if (finding.has("evidence")) {
        replay(finding.getAsJsonObject("evidence"), session);
      }
    }
  }

  /** A finding's own place, and those that it lists as having the same cause. */
  private static Stream<String> places(JsonObject finding) {
    Stream<JsonObject> others =
        finding.getAsJsonArray("related").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(related -> text(related, "message").startsWith("it also affects"));
    return Stream.concat(Stream.of(finding), others)
        .map(at -> text(at, "file") + ":" + text(at, "line") + " " + text(finding, "severity"));
  }

  /** A rule on errors of the build is tried, by default, with all that need no encodings. */
  private static List<String> backEndsOf(Variant variant) {
    Matcher named = Pattern.compile("(?m)^// gen: (.*)").matcher(variant.tablegen);
    if (named.find()) {
      return List.of(named.group(1).split(", "));
    }
    return Rules.page(variant.rule).orElseThrow().group() != RulePage.Group.BUILD_ERRORS
        ? List.of()
        : BackEnd.flags().stream()
            .filter(flag -> !List.of("emitter", "disassembler", "asm-matcher").contains(flag))
            .toList();
  }

  private static void replay(JsonObject evidence, Session session) {
    String features =
        evidence.getAsJsonArray("features").asList().stream()
            .map(JsonElement::getAsString)
            .collect(Collectors.joining(","));
    Session.Outcome run =
        session.run(
            "select",
            "--builtin-includes",
            text(evidence, "root"),
            "--features",
            features,
            "--dag",
            text(evidence, "dag"));
    assertThat(run.status()).as(evidence + run.err()).isLessThan(ExitStatus.FAILED);
  }

  private static String text(JsonObject object, String member) {
    return object.get(member).getAsString();
  }

  private static List<String> marks(String file, String text) {
    List<String> lines = text.lines().toList();
    List<String> marks = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = MARK.matcher(lines.get(i));
      if (mark.find()) {
        marks.add(file + ":" + (i + 1) + " " + mark.group(1));
      }
    }
    return marks;
  }
}
