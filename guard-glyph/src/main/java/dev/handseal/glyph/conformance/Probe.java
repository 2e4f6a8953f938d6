package dev.handseal.glyph.conformance;

import dev.handseal.BadInputException;
import dev.handseal.glyph.ErrorCode;
import dev.handseal.glyph.Http;
import dev.handseal.glyph.Wire;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The server under test. Unlike a client, it sends what it is told to and repeats nothing. */
final class Probe {
  static final String ECHO_INPUT = "{\"input\":{\"value\":\"hello\"}}";

  private final Http http;
  private final URI base;
  private final @Nullable String token;
  private @Nullable List<JsonValue> lexicon;

  Probe(Http http, URI base, @Nullable String token) {
    this.http = http;
    this.base = base;
    this.token = token;
  }

  boolean hasToken() {
    return token != null;
  }

  Http.Answer get(String path) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(Http.below(base, path)));
  }

  Http.Answer getWithoutToken(String path) throws IOException, InterruptedException {
    return http.send(HttpRequest.newBuilder(Http.below(base, path)));
  }

  Http.Answer post(String path, String body) throws IOException, InterruptedException {
    return send(Http.post(Http.below(base, path), body));
  }

  private Http.Answer send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return http.send(token == null ? request : request.header("Authorization", "Bearer " + token));
  }

  List<JsonValue> lexicon() throws IOException, InterruptedException {
    if (lexicon == null) {
      if (!(ok(get("/lexicon")) instanceof JsonArray entries)) {
        throw new BadInputException("the lexicon is not an array");
      }
      lexicon = entries.items();
    }
    return lexicon;
  }

  boolean offers(String tool) throws IOException, InterruptedException {
    return lexicon().stream().anyMatch(entry -> name(entry).equals(tool));
  }

  /** Returns the path of the first tool, or skips. */
  String first() throws IOException, InterruptedException {
    if (lexicon().isEmpty()) {
      throw new Check.Skip("the server has no tools");
    }
    return Wire.path(name(lexicon().get(0)));
  }

  /** Returns the path of one of the {@link ConformanceTools}, or skips. */
  String fixture(String tool) throws IOException, InterruptedException {
    if (!offers(tool)) {
      throw new Check.Skip("the server has no " + tool);
    }
    return Wire.path(tool);
  }

  Http.Answer call(String fixture, String body) throws IOException, InterruptedException {
    return post(fixture(fixture) + "/call", body);
  }

  private static String name(JsonValue entry) {
    return new Members("a lexicon entry", entry).text("name");
  }

  static JsonValue ok(Http.Answer answer) throws IOException {
    BadInputException.require(
        answer.status() == 200, "the status is " + answer.status() + ", not 200");
    return answer.json();
  }

  static Members object(Http.Answer answer) throws IOException {
    return new Members("the answer", ok(answer));
  }

  static void expect(ErrorCode expected, Http.Answer answer) throws IOException {
    BadInputException.require(
        answer.status() == expected.status(),
        "the status is " + answer.status() + ", not " + expected.status());
    Members error = new Members("the answer", answer.json()).object("error");
    error.text("message");
    BadInputException.require(
        error.text("code").equals(expected.name()),
        "the code is " + JsonString.quote(error.text("code")) + ", not " + expected);
  }
}
