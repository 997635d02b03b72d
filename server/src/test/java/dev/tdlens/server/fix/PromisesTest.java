package dev.tdlens.server.fix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.NeedsLlvm;
import dev.tdlens.compiler.testing.RealLlvm;
import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Applies each fix that {@code lint} lists, and asks {@code llvm-tblgen} what it has done. */
@NeedsLlvm
class PromisesTest {
  private static final Pattern ENTRY =
      Pattern.compile("// Src: (.*) - Complexity = (-?\\d+)\\s+// Dst: (.*)");
  private static final Pattern FLAGS =
      Pattern.compile("MCID::\\w+|(?<=// )(?:Inst #\\d+ = )?\\w+$", Pattern.MULTILINE);

  /** Small targets, each with patterns that repeat or lose to its own, and one that is misspelt. */
  private static final Map<String, List<String>> SLIPS =
      Map.of(
          "MSP430",
          List.of(
              """
              def : Pat<(add GR16:$x, GR16:$y), (ADD16rr $x, $y)>;
              let AddedComplexity = 20 in def : Pat<(sub GR8:$x, GR8:$y), (SUB8rr $x, $y)>;
              """,
              "def : Pat<(rotl GR16:$x, GR16:$y), (SUB16r $x, $y)>;\n"),
          "Lanai",
          List.of(
              """
              def : Pat<(rotl GPR:$x, (i32 1)), (SL_I $x, 1)>;
              let AddedComplexity = 9 in def : Pat<(rotl GPR:$x, imm:$n), (SL_I $x, imm:$n)>;
              """),
          "Sparc",
          List.of("def : Pat<(srl i32:$x, i32:$y), (SRLrr $x, $y)>;\n"),
          "BPF",
          List.of("def : Pat<(srl i64:$x, i64:$y), (SRL_rr $x, $y)>;\n"));

  /** An entry of LLVM's table, without the names of its operands. */
  private record Entry(String pattern, int complexity) {}

  /** What LLVM makes of a root; nothing if it rejects it. */
  private record Built(List<Entry> table, List<String> flags) {
    List<String> patterns() {
      return table.stream().map(Entry::pattern).toList();
    }
  }

  @TempDir Path scratch;
  private final RealLlvm llvm = RealLlvm.require();

  @Test
  void onTheExample() throws IOException {
    assertThat(applyEachFix(copy(Path.of("../examples/pebble")).resolve("Pebble.td"))).isPositive();
  }

  @Test
  void onTheHazards() throws IOException {
    Session session = Session.in(copy(Path.of("src/test/resources/hazards")));
    List<Path> roots =
        filesIn(session.folder()).stream().filter(f -> f.endsWith("bad.td")).toList();
    List<JsonObject> findings = lint(session, roots);
    int applied = 0;
    for (Path root : roots) {
      List<JsonObject> own =
          findings.stream().filter(each -> root.endsWith(each.get("file").getAsString())).toList();
      applied += applyEachFix(session, root, own);
    }
    assertThat(applied).isGreaterThan(5);
  }

  @TestFactory
  Stream<DynamicTest> onRealTargets() {
    return SLIPS.keySet().stream().sorted().map(name -> dynamicTest(name, () -> tryTarget(name)));
  }

  private void tryTarget(String name) throws IOException {
    Path root = copy(llvm.source().resolve("lib/Target").resolve(name)).resolve(name + ".td");
    String text = Files.readString(root);
    for (String slip : SLIPS.getOrDefault(name, List.of())) {
      Files.writeString(root, text + slip);
      assertThat(applyEachFix(root)).isPositive();
    }
  }

  private int applyEachFix(Path root) throws IOException {
    Session session = Session.in(root.resolveSibling(""));
    return applyEachFix(session, root, lint(session, List.of(root)));
  }

  private int applyEachFix(Session session, Path root, List<JsonObject> findings)
      throws IOException {
    List<JsonObject> fixable = findings.stream().filter(f -> !ListedFix.of(f).isEmpty()).toList();
    if (fixable.isEmpty()) {
      return 0;
    }
    CompileOptions options = llvm.options(root);
    Built before = build(options, true);
    int applied = 0;
    for (JsonObject finding : fixable) {
      // With an error in the root, only the fix for that can be judged.
      boolean error = finding.get("severity").getAsString().equals("error");
      for (ListedFix fix :
          error || !before.table.isEmpty() ? ListedFix.of(finding) : List.<ListedFix>of()) {
        Map<String, String> texts = new HashMap<>();
        for (ListedFix.Change edit : fix.edits()) {
          texts.put(edit.file(), session.read(edit.file()));
        }
        fix.applyIn(session.folder());
        confirm(fix, before, build(options, !before.table.isEmpty()));
        for (Map.Entry<String, String> file : texts.entrySet()) {
          session.write(file.getKey(), file.getValue());
        }
        applied++;
      }
    }
    return applied;
  }

  private static void confirm(ListedFix fix, Built before, Built after) {
    String what = fix.toString();
    assertThat(after.table).as(what).isNotEmpty();
    if (before.table.isEmpty()) {
      return;
    }
    if (!fix.title().contains("give '")) {
      assertThat(after.flags.equals(before.flags)).as("the flags after " + what).isTrue();
    }
    List<Entry> gone = without(before.table, after.table);
    List<Entry> fresh = without(after.table, before.table);
    if (fix.safe()) {
      assertThat(without(before.patterns().stream().distinct().toList(), after.patterns()))
          .as(what)
          .isEmpty();
    }
    if (fix.edits().stream().allMatch(edit -> edit.text().isEmpty())) {
      assertThat(without(before.table, gone))
          .as(what)
          .containsExactlyInAnyOrderElementsOf(after.table);
    } else if (fix.title().contains("AddedComplexity")) {
      assertThat(after.patterns()).as(what).containsExactlyInAnyOrderElementsOf(before.patterns());
      assertThat(after.table.indexOf(fresh.get(0)))
          .as(what)
          .isLessThan(before.table.indexOf(gone.get(0)));
    } else {
      assertThat(after.table.size()).as(what).isGreaterThanOrEqualTo(before.table.size());
    }
  }

  private List<JsonObject> lint(Session session, List<Path> roots) {
    List<String> words = new ArrayList<>(List.of("lint", "--format=json", "--try-all-fixes"));
    words.addAll(List.of("-I", llvm.includeDir().toString(), "--llvm=" + llvm.release().major()));
    roots.forEach(root -> words.add(root.toString()));
    return session.run(words.toArray(String[]::new)).findings();
  }

  private Built build(CompileOptions options, boolean withFlags) {
    RealLlvm.Output matcher = RealLlvm.run(llvm.tblgen(options, "-gen-dag-isel"));
    if (matcher.status() != 0) {
      return new Built(List.of(), List.of());
    }
    List<Entry> table =
        ENTRY
            .matcher(matcher.out())
            .results()
            .map(
                found ->
                    new Entry(
                        (found.group(1) + found.group(3))
                            .replaceAll("(\\w+|\\?)(:\\{[^}]*\\}):\\$\\w+", "$2")
                            .replaceAll("anonymous_\\d+", ""),
                        Integer.parseInt(found.group(2))))
            .toList();
    String described = withFlags ? RealLlvm.run(llvm.tblgen(options, "-gen-instr-info")).out() : "";
    return new Built(
        table,
        FLAGS
            .matcher(described)
            .results()
            .map(found -> found.group())
            .filter(word -> !word.startsWith("anonymous"))
            .toList());
  }

  private static <T> List<T> without(List<T> items, List<T> others) {
    List<T> rest = new ArrayList<>(items);
    others.forEach(rest::remove);
    return rest;
  }

  private Path copy(Path folder) throws IOException {
    Path copy = Files.createTempDirectory(scratch, "copy").toRealPath();
    for (Path file : filesIn(folder)) {
      Path target = copy.resolve(folder.relativize(file));
      Files.createDirectories(target.resolveSibling(""));
      Files.write(target, Files.readAllBytes(file));
    }
    return copy;
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
