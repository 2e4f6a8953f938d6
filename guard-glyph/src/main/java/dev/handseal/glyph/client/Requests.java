package dev.handseal.glyph.client;

import dev.handseal.BadInputException;
import dev.handseal.glyph.ErrorCode;
import dev.handseal.glyph.GlyphError;
import dev.handseal.glyph.Http;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.Inert;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A client's requests to one server, which it makes no sooner than the server has asked. */
final class Requests {
  private static final int ATTEMPTS = 3;
  private static final Duration BACKOFF = Duration.ofMillis(200);

  private final Http http;
  private final URI base;
  private final @Nullable String token;
  private final Duration patience;

  private record Pause(long until, GlyphError cause) {}

  private volatile @Nullable Pause pause;

  /** It waits out a {@code Retry-After} up to its patience, and fails at once for a longer one. */
  Requests(Http http, URI base, @Nullable String token, Duration patience) {
    this.http = http;
    this.base = base;
    this.token = token;
    this.patience = patience;
  }

  Http.Answer get(String path) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(Http.below(base, path)), true);
  }

  /** Returns nothing for a 404. */
  Optional<JsonValue> find(String path) throws IOException, InterruptedException {
    try {
      return Optional.of(get(path).json());
    } catch (GlyphError error) {
      if (error.status() != ErrorCode.NOT_FOUND.status()) {
        throw error;
      }
      return Optional.empty();
    }
  }

  HttpRequest.Builder post(String path, JsonObject body) {
    return Http.post(Http.below(base, path), body.toString());
  }

  /** Returns an answer with the status 200, or throws {@link GlyphError}. */
  Http.Answer send(HttpRequest.Builder request, boolean repeatable)
      throws IOException, InterruptedException {
    if (token != null) {
      request.setHeader("Authorization", "Bearer " + token);
    }
    for (int attempt = 1; ; attempt++) {
      boolean last = !repeatable || attempt == ATTEMPTS;
      waitOutPause();
      try {
        Http.Answer answer = http.send(request);
        if (answer.status() == 200) {
          return answer;
        }
        GlyphError error = error(answer);
        error.retryAfter().ifPresent(wait -> pause = new Pause(ticks() + wait.toMillis(), error));
        if (last || (answer.status() != 429 && answer.status() != 503)) {
          throw error;
        }
      } catch (IOException failure) {
        if (last) {
          throw new IOException(base + ": " + Http.explain(failure), failure);
        }
      }
      Thread.sleep(BACKOFF.multipliedBy(attempt).toMillis());
    }
  }

  private void waitOutPause() throws InterruptedException {
    Pause asked = pause;
    long left = asked == null ? 0 : asked.until - ticks();
    if (asked != null && left > patience.toMillis()) {
      throw asked.cause.retryAfter(Duration.ofMillis(left));
    }
    if (left > 0) {
      Thread.sleep(left + 1);
    }
  }

  private static long ticks() {
    return System.nanoTime() / 1_000_000;
  }

  /** An error is unsigned, and its words may reach a model, so they are cleaned. */
  private static GlyphError error(Http.Answer answer) throws IOException {
    JsonObject error;
    try {
      error = new Members("an error", Inert.sanitize(answer.json()).value()).object("error").json();
    } catch (BadInputException notGlyphs) {
      error = JsonObject.empty();
    }
    return new GlyphError(
        answer.status(),
        Objects.requireNonNullElse(error.text("code"), "HTTP_" + answer.status()),
        Objects.requireNonNullElse(error.text("message"), "the answer is not in Glyph's form"),
        Objects.requireNonNullElse(error.get("details"), JsonObject.empty()),
        answer.headers().firstValue("Retry-After").map(Requests::delay).orElse(null));
  }

  /** RFC 9110, 10.2.3: seconds or a date. */
  private static @Nullable Duration delay(String header) {
    try {
      return header.matches("\\d{1,9}")
          ? Duration.ofSeconds(Long.parseLong(header))
          : Duration.between(
              Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
    } catch (DateTimeParseException neither) {
      return null;
    }
  }
}
