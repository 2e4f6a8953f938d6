package dev.handseal.server.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.handseal.BadInputException;
import dev.handseal.envelope.RequestFacts;
import dev.handseal.envelope.VerifiedRequest;
import dev.handseal.json.JsonLimits;
import dev.handseal.jvm.Pages;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One request to a tool or an endpoint. Its body is read once, and its envelope checked once. */
final class Incoming {
  static final String JSON = "application/json";
  static final String FORM = "application/x-www-form-urlencoded";

  private static final Pattern CONTENT_TYPE =
      Pattern.compile("(" + JSON + "|" + FORM + ")(?i)(\\s*;\\s*charset=(utf-8|\"utf-8\"))?");

  final HttpServletRequest request;
  final String user;
  final Pages pages;
  private final String tool;
  private @Nullable RequestFacts facts;
  private @Nullable VerifiedRequest verified;
  private int badStatus = HttpServletResponse.SC_BAD_REQUEST;

  Incoming(HttpServletRequest request, String user, Pages pages, String tool) {
    this.request = request;
    this.user = user;
    this.pages = pages;
    this.tool = tool;
  }

  /** Returns the request as it came, or throws {@link BadInputException}. */
  RequestFacts facts() {
    if (facts == null) {
      String type = header("Content-Type");
      if ((!type.isEmpty() && !CONTENT_TYPE.matcher(type).matches())
          || !header("Content-Encoding").isEmpty()) {
        throw unsupported();
      }
      String body = body();
      if (type.isEmpty() && !body.isEmpty()) {
        throw unsupported();
      }
      String query = Objects.requireNonNullElse(request.getQueryString(), "");
      facts =
          new RequestFacts(
              request.getMethod(),
              request.getRequestURI(),
              query,
              type,
              body,
              tool,
              header(RequestFacts.GRANT_HEADER));
    }
    return facts;
  }

  /** Returns the request once its envelope verifies, or throws {@link BadInputException}. */
  VerifiedRequest verified() {
    if (verified == null) {
      String envelope = header(RequestFacts.ENVELOPE_HEADER);
      if (envelope.isEmpty()) {
        throw new BadInputException(
            "the request has no proof in the header " + RequestFacts.ENVELOPE_HEADER);
      }
      verified = pages.verify(envelope, facts());
    }
    return verified;
  }

  /** Returns a header that may come once at most, or "". */
  String header(String name) {
    List<String> values = Collections.list(request.getHeaders(name));
    if (values.size() > 1) {
      throw new BadInputException("the request has the header " + name + " twice");
    }
    return values.isEmpty() ? "" : values.get(0);
  }

  /** Returns the status for input that was refused: 400, unless its size or type was the cause. */
  int badStatus() {
    return badStatus;
  }

  private String body() {
    try {
      // A client that is cut off in mid-send may miss the answer, so a little too much is read.
      int most = 2 * JsonLimits.MIB;
      byte[] bytes =
          request.getContentLengthLong() > most ? null : request.getInputStream().readNBytes(most);
      if (bytes == null || bytes.length > JsonLimits.MIB) {
        badStatus = HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE;
        throw new BadInputException("the body is larger than 1 MiB");
      }
      if (bytes.length < request.getContentLengthLong()) {
        throw new BadInputException("an earlier filter has read the body");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException malformed) {
      throw new BadInputException("the body is not UTF-8");
    } catch (IOException | IllegalStateException unreadable) {
      throw new BadInputException("the body could not be read");
    }
  }

  private BadInputException unsupported() {
    badStatus = HttpServletResponse.SC_UNSUPPORTED_MEDIA_TYPE;
    return new BadInputException(
        "the body must be " + JSON + " or " + FORM + ", in UTF-8 and not compressed");
  }
}
