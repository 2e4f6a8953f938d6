package dev.handseal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.BadInputException;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonValue;
import dev.handseal.jvm.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Reads files and URLs, and names the one that is at fault. */
final class Inputs {
  /** Work on one source. */
  @FunctionalInterface
  interface Reading<T> {
    T read() throws IOException, InterruptedException;
  }

  private static final int MAX_KEY_BYTES = 16_384;
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  private Inputs() {}

  /** Does the work, and puts the source's name before whatever goes wrong. */
  static <T> T from(Object source, Reading<T> work) {
    try {
      return work.read();
    } catch (BadInputException refused) {
      throw new BadInputException(source + ": " + refused.getMessage());
    } catch (IOException failure) {
      throw new BadInputException(
          (failure instanceof FileSystemException ? "" : source + ": ") + explain(failure));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new BadInputException(source + ": interrupted");
    }
  }

  static JsonValue json(Path file, JsonLimits limits) {
    return from(file, () -> Json.read(Files.newInputStream(file), limits));
  }

  static JsonValue json(URI url, JsonLimits limits) {
    return from(url, () -> fetch(url, limits));
  }

  static JsonValue toolTable(Path file) {
    return json(file, JsonLimits.ofSize("the tool table", 32));
  }

  static JsonLimits keysLimits() {
    return JsonLimits.ofSize("the keys file", 1);
  }

  static String keyText(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_KEY_BYTES), UTF_8);
    }
  }

  private static JsonValue fetch(URI url, JsonLimits limits)
      throws IOException, InterruptedException {
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .connectTimeout(DEADLINE)
            .build();
    HttpResponse<InputStream> response =
        client.send(
            HttpRequest.newBuilder(url).timeout(DEADLINE).build(),
            HttpResponse.BodyHandlers.ofInputStream());
    try (InputStream body = response.body()) {
      if (response.statusCode() != 200) {
        throw new BadInputException("the server answered " + response.statusCode());
      }
      // The request's own timeout ends with the headers.
      CompletableFuture.delayedExecutor(DEADLINE.toSeconds(), TimeUnit.SECONDS)
          .execute(() -> abandon(body));
      return Json.read(body, limits);
    }
  }

  private static void abandon(InputStream body) {
    try {
      body.close();
    } catch (IOException alreadyBroken) {
      // The reader reports it.
    }
  }

  static String explain(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return failure.getMessage() + ": no such file";
    }
    if (failure instanceof AccessDeniedException) {
      return failure.getMessage() + ": permission denied";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return failure.getMessage() + ": a file is in the way";
    }
    return failure.getMessage() == null ? "no connection could be made" : failure.getMessage();
  }
}
