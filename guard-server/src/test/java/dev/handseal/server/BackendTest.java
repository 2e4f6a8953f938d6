package dev.handseal.server;

import static dev.handseal.testing.Fixtures.assertContains;
import static dev.handseal.testing.Fixtures.assertRefuses;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.handseal.jvm.KeyPair;
import dev.handseal.jvm.Result;
import dev.handseal.jvm.Tool;
import dev.handseal.server.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackendTest {
  @TempDir Path folder;

  private Backend open() {
    Backend backend = Backend.inDirectory(folder.resolve("data"), ServerProcess.options(10));
    backend
        .guard()
        .register(Tool.builder("pay", "").scope("public").limit("cents").handler(call -> 1));
    return backend;
  }

  private static boolean pays(Backend backend, int cents) {
    return backend.user("a").invoke("pay", Map.of("cents", cents)) instanceof Result.Allowed;
  }

  @Test
  void aDirectoryKeepsKeyAndTotalsFromOthersAndAcrossRestarts() throws IOException {
    try (Backend backend = open()) {
      assertTrue(pays(backend, 6));
    }
    try (Backend backend = open()) {
      assertFalse(pays(backend, 5));
      assertTrue(pays(backend, 4));
      assertContains("returned", backend.user("a").receipts().all().get(1).json());
    }
    assertEquals(
        "rwx------",
        PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("data"))));
    assertEquals(
        "rw-------",
        PosixFilePermissions.toString(
            Files.getPosixFilePermissions(folder.resolve("data/server.key"))));
  }

  @Test
  void anotherKeyIsRefusedSinceItWouldStartEveryTotalAgain() throws IOException {
    open().close();
    Files.writeString(folder.resolve("data/server.key"), KeyPair.generate().privateKey());
    assertRefuses("under the key", this::open);
  }

  @Test
  void anInterruptedCallerDoesNotCloseTheDatabaseForAll() {
    try (Backend backend = open()) {
      Thread.currentThread().interrupt();
      pays(backend, 1);
      assertTrue(Thread.interrupted());
      assertTrue(pays(backend, 1));
    }
  }
}
