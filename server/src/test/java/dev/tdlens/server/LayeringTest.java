package dev.tdlens.server;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tdlens.compiler.check.rule.Rule;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What each layer must never know. */
class LayeringTest {
  /** Data flows down this list and never back. */
  private static final List<String> LAYERS =
      List.of(
          "grammar..",
          "compiler.release..",
          "compiler.thread..",
          "compiler.diagnostic..",
          "compiler.query..",
          "compiler.source..",
          "compiler.record..",
          "compiler.eval..",
          "compiler.logic..",
          "compiler.machine..",
          "compiler.dag..",
          "compiler.cpp..",
          "compiler.isel.pattern..",
          "compiler.isel.matcher..",
          "compiler.isel.global..",
          "compiler.isel.reach..",
          "compiler.isel.fold..",
          "compiler.isel.run..",
          "compiler.isel.replay..",
          "compiler.isel.diff..",
          "compiler.isel.meaning..",
          "compiler.check..",
          "compiler.render..",
          "compiler",
          "server.workspace..",
          "server.fix..",
          "server.render..",
          "server.lsp..",
          "server.cli..");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("dev.tdlens");

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "dev.tdlens." + layer).toArray(String[]::new);
  }

  @Test
  void noLayerDependsOnALaterOne() {
    for (int i = 1; i < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(i - 1, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(i, LAYERS.size())))
          .check(PRODUCT);
    }
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.tdlens.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  private static Stream<JavaClass> files() {
    return PRODUCT.stream()
        .filter(JavaClass::isTopLevelClass)
        .filter(each -> !each.getSimpleName().equals("package-info"));
  }

  @Test
  void noPackageIsCrowded() {
    assertThat(files().collect(groupingBy(JavaClass::getPackageName, counting())))
        .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(25));
  }

  @Test
  void noTwoFilesShareAName() {
    assertThat(files().map(JavaClass::getSimpleName)).doesNotHaveDuplicates();
  }

  @Test
  void theCompilerDoesNoInputOrOutputAndKnowsNoProtocol() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.tdlens.grammar..", "dev.tdlens.compiler..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.eclipse.lsp4j..", "com.google.gson..", "picocli..")
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching("java\\.nio\\.file\\.Files|java\\.io\\.File.*|java\\.lang\\.Process.*")
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(PRODUCT);
  }

  @Test
  void aRuleKeepsNoState() {
    fields()
        .that()
        .areDeclaredInClassesThat()
        .implement(Rule.class)
        .should()
        .beStatic()
        .andShould()
        .beFinal()
        .check(PRODUCT);
  }

  @Test
  void nothingRunsOnTheCommonPool() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.util\\.concurrent\\.ForkJoin.*")
        .orShould()
        .callMethodWhere(target(nameMatching("parallel.*")))
        .check(PRODUCT);
  }

  @Test
  void antlrStaysInTheGrammar() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.tdlens.grammar..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.antlr..", "dev.tdlens.grammar.antlr..")
        .check(PRODUCT);
  }
}
