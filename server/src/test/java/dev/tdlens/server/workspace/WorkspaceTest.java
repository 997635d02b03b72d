package dev.tdlens.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.compiler.diagnostic.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceTest {
  private static final String TARGET = "include \"llvm/Target/Target.td\"\ndef T : Target;\n";

  private final Sources sources = new Sources();
  private final List<Path> installed = new ArrayList<>();
  private Path top = Path.of("");

  @BeforeEach
  void makeFolder(@TempDir Path temporary) throws IOException {
    top = Files.createDirectories(temporary.toRealPath().resolve("a/b/my work"));
  }

  private Path write(String name, String text) throws IOException {
    Path file = top.resolve(name);
    Files.createDirectories(Folders.of(file));
    return Files.writeString(file, text);
  }

  private static String includes(String... names) {
    return "include \"" + String.join("\"\ninclude \"", names) + "\"\n";
  }

  private Workspace workspace() {
    return workspace(Flags.NONE);
  }

  private Workspace workspace(Flags flags) {
    return new Workspace(sources, flags, () -> installed);
  }

  private Path install(int release) throws IOException {
    String folder = "llvm-" + release + "/include";
    write(folder + "/llvm/Target/Target.td", "class Target;");
    write(folder + "/llvm/Config/llvm-config.h", "#define LLVM_VERSION_MAJOR " + release + "\n");
    installed.add(top.resolve(folder));
    return top.resolve(folder);
  }

  @Test
  void theRootIsTheInnermostIncluderWithATarget() throws IOException {
    Path leaf = write("Leaf.td", "def A : Instruction;");
    write("Middle.td", includes("Leaf.td"));
    Path root = write("Toy.td", TARGET + includes("Middle.td"));
    Path wider = write("AllOfToy.td", includes("Toy.td"));

    assertThat(workspace().rootOf(leaf).path()).isEqualTo(root);
    assertThat(workspace().rootsOf(leaf)).extracting(Root::path).containsExactly(root, wider);
    assertThat(workspace().rootOf(root).path()).isEqualTo(root);
    assertThat(workspace().rootOf(wider).path()).isEqualTo(wider);
    assertThat(workspace().rootsIn(top)).extracting(Root::path).containsExactly(wider, root);
  }

  @Test
  void amongEqualsTheRootNamedAfterItsFolderIsTheDefault() throws IOException {
    Path shared = write("GPU/Shared.td", "");
    Path old = write("GPU/Ancient.td", TARGET + includes("Shared.td"));
    Path main = write("GPU/GPU.td", TARGET + includes("Shared.td"));
    assertThat(workspace().rootsOf(shared)).extracting(Root::path).containsExactly(main, old);

    write("tdlens.json", "{\"roots\": [\"GPU/Ancient.td\"]}");
    assertThat(workspace().rootOf(shared).path()).isEqualTo(old);
  }

  @Test
  void aTargetCountsThroughClassesButNotInCommentsOrStrings() throws IOException {
    Path part = write("sub/Part.td", "");
    write(
        "Decoy.td",
        includes("sub/Part.td")
            + "/* /* */ def A : Target; */ // def B : Target;\n"
            + "defvar s = \"def C : Target;\" # [{ def D : Target; }];\ndef E : Wrap<Target>;");
    Path root =
        write("Real.td", includes("sub/Part.td") + "class M<int n> : Target; def X : M<1>;");
    assertThat(workspace().rootsOf(part)).extracting(Root::path).containsExactly(root);
  }

  @Test
  void unsavedBuffersAndLinksLeadToTheSameRoot() throws IOException {
    Path part = write("Part.td", "");
    Path root = write("Toy.td", TARGET);
    Path link = Files.createSymbolicLink(top.resolveSibling("link"), top).resolve("Part.td");
    assertThat(workspace().rootOf(link).path()).isEqualTo(part);

    sources.open(root, TARGET + includes("Part.td"));
    assertThat(workspace().rootOf(link).path()).isEqualTo(root);
    sources.close(root);
    assertThat(workspace().rootOf(link).path()).isEqualTo(part);
  }

  @Test
  void withNoTargetOnlyAFileThatLeansOnItsIncluderIsWidened() throws IOException {
    Path base = write("Base.td", "class Diagnostic;");
    Path kinds = write("Kinds.td", "def bad : Diagnostic;");
    Path uses = write("Uses.td", includes("Base.td") + "defvar worst = [bad];");
    Path all = write("All.td", includes("Base.td", "Kinds.td", "Uses.td"));

    assertThat(workspace().rootOf(base).path()).isEqualTo(base);
    assertThat(workspace().rootOf(kinds).path()).isEqualTo(all);
    assertThat(workspace().rootOf(uses).path()).isEqualTo(all);
    assertThat(workspace().rootsIn(top)).extracting(Root::path).containsExactly(all);
  }

  @Test
  void aFolderHasTheFilesThatNothingIncludesButNoHiddenOnes() throws IOException {
    Path root = write("Toy.td", TARGET);
    Path unused = write("Unused.td", "def I : Instruction;");
    Path broken = write("Broken.td", "def I : Nowhere;");
    write(".git/Old.td", TARGET);
    assertThat(workspace().rootsIn(top))
        .extracting(Root::path)
        .containsExactly(broken, root, unused);
  }

  @Test
  void filesThatIncludeEachOtherStillHaveARoot() throws IOException {
    write("A.td", includes("B.td"));
    write("B.td", includes("A.td"));
    assertThat(workspace().rootsIn(top)).hasSize(1);
  }

  @Test
  void cmakeNamesARootInAnotherFolder() throws IOException {
    Path part = write("common/Part.td", "");
    Path root = write("td/Toy.td", TARGET + includes("../common/Part.td"));
    assertThat(workspace().rootOf(part).path()).isEqualTo(part);

    write("CMakeLists.txt", "set(LLVM_TARGET_DEFINITIONS ${CMAKE_CURRENT_SOURCE_DIR}/td/Toy.td)\n");
    assertThat(workspace().rootOf(part).path()).isEqualTo(root);
  }

  @Test
  void compileCommandsGiveRootsAndIncludes() throws IOException {
    Path part = write("common/Part.td", "");
    Path root = write("td/Toy.td", TARGET + includes("Part.td"));
    write(
        "build/tablegen_compile_commands.yml",
        "--- !FileInfo:\r\n  filepath: \"%s\"\r\n  includes: \"%s;%s\"\r\n"
            .formatted(root, top.resolve("common"), install(19)));
    install(22);

    Root found = workspace().rootOf(part);
    assertThat(found.path()).isEqualTo(root);
    assertThat(found.release()).isEqualTo(19);
  }

  @Test
  void includesComeFromFlagsThenTheCheckoutThenAnInstallationThenTheJar() throws IOException {
    Path root = write("project/llvm/lib/Target/Toy/Toy.td", TARGET);
    assertThat(workspace().rootOf(root).usesBuiltinIncludes()).isTrue();

    install(14);
    Path nineteen = install(19);
    install(21);
    assertThat(workspace().rootOf(root).release()).isEqualTo(21);
    Flags wish = new Flags(List.of(), Set.of(), 19, null, false);
    assertThat(workspace(wish).rootOf(root).options().includeDirs()).contains(nineteen);

    write("project/llvm/include/llvm/Target/Target.td", "class Target;");
    write("project/cmake/Modules/LLVMVersion.cmake", "  set(LLVM_VERSION_MAJOR 20)\n");
    assertThat(workspace().rootOf(root).release()).isEqualTo(20);

    Flags folder = new Flags(List.of(nineteen), Set.of(), null, null, false);
    assertThat(workspace(folder).rootOf(root).release()).isEqualTo(19);
  }

  @Test
  void theFolderOfAllBackendsIsSearchedLast() throws IOException {
    write("llvm/include/llvm/Target/Target.td", "class Target;");
    Path shared = write("llvm/lib/Target/Base/Shared.td", "");
    Path inTree = write("llvm/lib/Target/Toy/Toy.td", TARGET + includes("Base/Shared.td"));
    Path outOfTree = write("elsewhere/Toy.td", TARGET);
    Path include = top.resolve("llvm/include");
    Path backends = top.resolve("llvm/lib/Target");
    Flags checkout = new Flags(List.of(include), Set.of(), null, null, false);

    assertThat(workspace().rootOf(inTree).options().includeDirs())
        .containsExactly(Folders.of(inTree), include, backends);
    assertThat(workspace(checkout).rootOf(outOfTree).options().includeDirs()).endsWith(backends);
    assertThat(workspace().rootsIn(backends)).extracting(Root::path).doesNotContain(shared);
  }

  @ParameterizedTest
  @CsvSource({
    "class Target;, 14",
    "def MEMBARRIER;, 16",
    "def MEMBARRIER; def FAKE_USE;, 20",
    "class RegClassByHwMode; def FAKE_USE;, 22"
  })
  void withNoVersionFileTheReleaseShowsInTargetTd(String text, int release) throws IOException {
    write("include/llvm/Target/Target.td", text);
    assertThat(workspace().rootOf(write("lib/Toy.td", TARGET)).release()).isEqualTo(release);
  }

  @Test
  void theNearestSettingsApplyAndFlagsOutrankThem() throws IOException {
    Path root = write("lib/Toy.td", TARGET);
    write(
        "tdlens.json",
        """
        {"includes": ["inc"], "macros": ["A"], "llvm": 19,
         "rules": {"unused-allow": "error"}, "actions": {"ISD::ROTL": {"i32": "Expand"}}}
        """);
    Root found = workspace(new Flags(List.of(), Set.of("B"), 21, null, false)).rootOf(root);

    assertThat(found.options().includeDirs()).startsWith(top.resolve("inc"));
    assertThat(found.options().macros()).containsExactly("A", "B");
    assertThat(found.options().release().major()).isEqualTo(21);
    assertThat(found.options().actions().get("ISD::ROTL")).containsEntry("i32", "Expand");
    assertThat(found.settings().rules()).containsEntry("unused-allow", Optional.of(Severity.ERROR));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"include": []}                     | unknown key 'include'. Did you mean 'includes'?
          {"rules": {"unused-alow": "off"}}   | unknown rule 'unused-alow'. Did you mean
          {"rules": {"unused-allow": "loud"}} | unknown level 'loud'. Choose from: off, info
          {"actions": {"ISD::ADD": {"i8": "Expnd"}}} | unknown action 'Expnd'
          {"roots": "Toy.td"}                 | 'roots' must be a list of strings.
          {"macros": [1]}                     | 'macros' must be a list of strings.
          {"macros": ["A",]}                  | a comma after its last one
          {"rules": {"unused-allow": false}}  | 'rules' must be like {"duplicate-pattern": "off"}.
          {"rules": {"unused-allow": null}}   | unknown level 'null'
          {"rules": ["unused-allow"]}         | 'rules' must be like
          {"actions": {"ISD::ADD": "Expand"}} | 'actions' must be like
          {"llvm": [22]}                      | 'llvm' must be a release number
          {"llvm": "new"}                     | 'llvm' must be a release number
          [1]                                 | the file must be a JSON object.
          {"roots": [                         | not valid JSON at line 1 column 12
          """)
  void faultySettingsAreNamed(String json, String message) throws IOException {
    Path root = write("Toy.td", TARGET);
    write("tdlens.json", json);
    assertThatThrownBy(() -> workspace().rootOf(root))
        .isInstanceOf(WorkspaceException.class)
        .hasMessageContainingAll("tdlens.json: ", message);
  }

  @Test
  void aFileIsTheSameObjectUntilItsTextChanges() throws IOException {
    Path file = write("A.td", "one");
    var first = sources.read(file).orElseThrow();
    assertThat(sources.open(file, "one")).isSameAs(first);
    sources.close(file);
    assertThat(sources.read(file)).containsSame(first);

    write("A.td", "three");
    assertThat(sources.read(file).orElseThrow().text()).isEqualTo("three");
    Files.delete(file);
    assertThat(sources.read(file)).isEmpty();
  }
}
