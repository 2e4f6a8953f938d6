package dev.handseal.browser;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.handseal.testing.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** It is here because every module is built before this one. */
class ArchitectureTest {
  private static JavaClasses classesOf(String module) {
    return new ClassFileImporter().importPath(Fixtures.ROOT.resolve(module + "/target/classes"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"guard-core", "teavm-web", "guard-server", "guard-glyph", "guard-cli"})
  void packagesDependOneWay(String module) {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(classesOf(module));
  }

  @Test
  void theCoreUsesNoReflection() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.lang.reflect..", "java.lang.invoke..")
        .orShould()
        .callMethodWhere(
            DescribedPredicate.describe(
                "Class looks something up by name",
                call ->
                    call.getTargetOwner().isEquivalentTo(Class.class)
                        && call.getName()
                            .matches(
                                "forName|newInstance|get(Declared)?(Field|Method|Constructor)s?")))
        .check(classesOf("guard-core"));
  }

  /** Bouncy Castle is for the two classes that the fallbacks share with the JVM. */
  @Test
  void whatAPageRunsOfTheCoreKnowsNothingOfTheJvm() {
    classes()
        .that()
        .resideOutsideOfPackage("dev.handseal.jvm")
        .and()
        .haveNameNotMatching(".*\\.(MlDsa|ChaCha)")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.handseal..",
            "java.lang",
            "java.lang.annotation",
            "java.util",
            "java.util.function",
            "java.util.stream",
            "org.jspecify..",
            "")
        .check(classesOf("guard-core"));
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.handseal.jvm")
        .check(classesOf("teavm-web"));
  }
}
