package dev.handseal.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.handseal.testing.Fixtures;
import java.io.IOException;
import java.util.stream.Stream;

/** Runs programs as a user would. */
final class Commands {
  private Commands() {}

  /** Runs the built jar, and returns its standard output. */
  static String handseal(int exit, Object... args) throws IOException, InterruptedException {
    Object[] jar = {
      System.getProperty("java.home") + "/bin/java",
      "-jar",
      Fixtures.ROOT.resolve("guard-cli/target/handseal.jar")
    };
    return run(exit, Stream.concat(Stream.of(jar), Stream.of(args)).toArray());
  }

  static String run(int exit, Object... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(Stream.of(command).map(Object::toString).toList()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    assertEquals(exit, process.waitFor(), out + err);
    return out;
  }
}
