package dev.handseal.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.handseal.testing.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScenarioTest {
  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.handseal.testing.Scenario#all")
  void eachCallComesOutAsTheScenarioExpects(Scenario scenario) {
    scenario.play();
  }

  @Test
  void transcriptsRepeat() {
    assertEquals(
        Scenario.all().map(Scenario::play).toList(), Scenario.all().map(Scenario::play).toList());
  }
}
