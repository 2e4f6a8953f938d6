package dev.handseal.server.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.server.BodyStream;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request that shows its handler the signed body, and no query or charset that was not signed.
 */
final class SignedRequest extends HttpServletRequestWrapper {
  private final String body;
  private final String mediaType;
  private final boolean querySigned;
  private final ServletInputStream stream;

  SignedRequest(
      HttpServletRequest request, String body, @Nullable String mediaType, boolean querySigned) {
    super(request);
    this.body = body;
    this.mediaType = Objects.requireNonNullElse(mediaType, "");
    this.querySigned = querySigned;
    this.stream = new BodyStream(body.getBytes(UTF_8));
  }

  @Override
  public ServletInputStream getInputStream() {
    return stream;
  }

  @Override
  public BufferedReader getReader() {
    return new BufferedReader(new StringReader(body));
  }

  @Override
  public String getCharacterEncoding() {
    return UTF_8.name();
  }

  @Override
  public @Nullable String getContentType() {
    return mediaType.isEmpty() ? null : mediaType + ";charset=utf-8";
  }

  @Override
  public @Nullable String getHeader(String name) {
    return name.equalsIgnoreCase("Content-Type") ? getContentType() : super.getHeader(name);
  }

  @Override
  public Enumeration<String> getHeaders(String name) {
    return name.equalsIgnoreCase("Content-Type")
        ? Collections.enumeration(Stream.ofNullable(getContentType()).toList())
        : super.getHeaders(name);
  }

  @Override
  public @Nullable String getQueryString() {
    return querySigned ? super.getQueryString() : null;
  }

  @Override
  public Map<String, String[]> getParameterMap() {
    return querySigned ? super.getParameterMap() : Map.of();
  }

  @Override
  public Enumeration<String> getParameterNames() {
    return Collections.enumeration(getParameterMap().keySet());
  }

  @Override
  public String @Nullable [] getParameterValues(String name) {
    return getParameterMap().get(name);
  }

  @Override
  public @Nullable String getParameter(String name) {
    return querySigned ? super.getParameter(name) : null;
  }
}
