package dev.handseal.glyph.importer;

import dev.handseal.BadInputException;
import dev.handseal.glyph.Http;
import dev.handseal.glyph.server.ToolFailure;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Calls the operations of an HTTP API. It follows no redirect, so its headers go to one host. */
final class RestUpstream implements Upstream {
  static final String ERROR = "HTTP_ERROR";

  private static final int MAX_QUOTED = 1000;

  private final URI base;
  private final Map<String, String> headers;
  private final Http http;
  private final List<Pattern> credentials;

  RestUpstream(Members source, Secrets secrets, Duration timeout) {
    base = Http.address(source.text("url"));
    headers = secrets.headers(source.object("headers"), base);
    http = new Http(timeout);
    credentials = secrets.named(source.object("headers").json().toString());
  }

  @Override
  public JsonValue call(Import.Item item, JsonObject input) throws InterruptedException {
    try {
      HttpRequest.Builder request = RestRequest.of(base, new Members("a call", item.call()), input);
      headers.forEach(request::setHeader);
      Http.Answer answer = http.send(request);
      if (answer.status() / 100 != 2) {
        throw new ToolFailure(ERROR, "the API answered " + answer.status() + quoted(answer));
      }
      if (answer.isEmpty()) {
        return JsonObject.empty();
      }
      return answer.headers().firstValue("Content-Type").orElse("").contains("json")
          ? Json.parse(text(answer).replaceFirst("^\uFEFF", ""))
          : new JsonString(text(answer));
    } catch (IOException failure) {
      throw new ToolFailure(ERROR, Http.explain(failure));
    } catch (BadInputException unfit) {
      throw new ToolFailure(ERROR, "" + unfit.getMessage());
    }
  }

  /**
   * What is wrong with the input helps an agent. Other answers may quote a credential or a trace.
   */
  private String quoted(Http.Answer answer) {
    String text = List.of(400, 404, 409, 422).contains(answer.status()) ? text(answer) : "";
    return text.isEmpty() ? "" : ": " + text.substring(0, Math.min(text.length(), MAX_QUOTED));
  }

  /** Returns the answer without the credentials, which an API may quote. */
  private String text(Http.Answer answer) {
    String text = answer.text();
    for (Pattern secret : credentials) {
      text = secret.matcher(text).replaceAll("(secret)");
    }
    return text;
  }
}
