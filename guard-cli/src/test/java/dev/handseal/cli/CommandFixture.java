package dev.handseal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, on files in a folder of the test's. */
abstract class CommandFixture {
  @TempDir Path folder;

  /** Runs a command in which ~ stands for the test's folder, and returns its standard output. */
  String run(int exit, String says, String command) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args =
        Arrays.stream(command.split(" "))
            .map(arg -> arg.replace("~", folder + "/"))
            .toArray(String[]::new);
    int code = Handseal.run(new PrintWriter(out, true), new PrintWriter(err, true), args);
    String all = out.toString() + err;
    assertEquals(exit, code, all);
    assertTrue(all.contains(says), all);
    assertFalse(all.contains("Exception") || all.contains("\tat ") || all.contains("\u001b]"), all);
    return out.toString().strip();
  }

  void write(String name, Object content) throws IOException {
    Files.writeString(folder.resolve(name), content.toString());
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }
}
