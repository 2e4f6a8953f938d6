package dev.handseal.glyph.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.glyph.server.GlyphCaller;
import dev.handseal.glyph.server.GlyphServer;
import dev.handseal.glyph.server.GlyphServlet;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.jvm.Guard;
import dev.handseal.jvm.Json;
import dev.handseal.jvm.KeyPair;
import dev.handseal.jvm.Tool;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A Glyph server with a few tools, which a test can redeploy or tamper with at one address. */
public final class Bank implements AutoCloseable {
  public static final String TOKEN = "a-token-of-some-length";

  /** One request's answer, which a test may change before it is sent. */
  public static final class Reply {
    public String route;
    public int status;
    public JsonValue body;
    public final Map<String, String> headers = new HashMap<>();

    public JsonObject object() {
      return (JsonObject) body;
    }
  }

  public final List<String> ran = new CopyOnWriteArrayList<>();
  public final List<String> requests = new CopyOnWriteArrayList<>();
  public final Guard guard;
  public volatile GlyphServlet servlet;
  public volatile Consumer<Reply> tamper = reply -> {};
  private final GlyphServer server;

  public Bank(Guard.Builder options) {
    guard = options.build();
    try {
      server = GlyphServer.start(new Front(), 0);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public GlyphServlet.Builder builder(KeyPair key) {
    return GlyphServlet.builder(guard, key).token(TOKEN, GlyphCaller.of("ann", "audit"));
  }

  public Tool finish(Tool.Builder tool) {
    return tool.handler(
        call -> {
          ran.add(call.input().toString());
          return call.input();
        });
  }

  public static Tool.Builder pay(String description) {
    return Tool.builder("pay", description)
        .scope("money/pay")
        .limit("cents")
        .inputSchema(
            "{\"properties\":{\"cents\":{\"type\":\"number\"},\"memo\":{\"type\":\"string\"}}}");
  }

  public URI address() {
    return server.address();
  }

  private final class Front extends HttpServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException {
      Reply reply = new Reply();
      reply.route =
          request.getRequestURI()
              + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
      requests.add(reply.route);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      servlet.service((ServletRequest) request, new Recorder(response, reply, bytes));
      reply.status = response.getStatus();
      reply.body = Json.parse(bytes.toString(UTF_8));
      tamper.accept(reply);
      response.setStatus(reply.status);
      reply.headers.forEach(response::setHeader);
      response.getOutputStream().write(reply.body.toString().getBytes(UTF_8));
    }
  }

  private static final class Recorder extends HttpServletResponseWrapper {
    private final Reply reply;
    private final ByteArrayOutputStream bytes;

    Recorder(HttpServletResponse response, Reply reply, ByteArrayOutputStream bytes) {
      super(response);
      this.reply = reply;
      this.bytes = bytes;
    }

    @Override
    public void setContentLength(int length) {}

    @Override
    public void setHeader(String name, String value) {
      reply.headers.put(name, value);
    }

    @Override
    public ServletOutputStream getOutputStream() {
      return new ServletOutputStream() {
        @Override
        public void write(int b) {
          bytes.write(b);
        }

        @Override
        public boolean isReady() {
          return true;
        }

        @Override
        public void setWriteListener(WriteListener listener) {}
      };
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
