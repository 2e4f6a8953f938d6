package dev.handseal.jvm;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.handseal.testing.Model;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ModelTest {
  @Test
  void randomCallsComeOutAsTheModelSaysAndMeetEveryOutcome() {
    String all =
        LongStream.range(0, 150)
            .mapToObj(seed -> Model.scenario(seed).play().toString())
            .collect(Collectors.joining());
    for (String outcome :
        "allowed threw released no-active-grant scope-not-covered grant-expired grant-revoked limit-exceeded replayed-call"
            .split(" ", -1)) {
      assertTrue(all.contains("\"" + outcome + "\""), outcome);
    }
  }
}
