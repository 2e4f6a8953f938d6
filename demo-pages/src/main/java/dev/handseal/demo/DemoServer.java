package dev.handseal.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Serves the demo on the loopback address, under a strict content security policy. */
public final class DemoServer implements AutoCloseable {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types handseal";
  private static final Map<String, String> TYPES =
      Map.of(
          "html",
          "text/html",
          "js",
          "text/javascript",
          "css",
          "text/css",
          "json",
          "application/json",
          "svg",
          "image/svg+xml");

  private final Map<String, byte[]> wellKnown = Deployment.sign();
  private final ExecutorService threads = Executors.newFixedThreadPool(4);
  private final HttpServer server;

  /** Signs the demo's tools and starts to serve. Port 0 takes any free one. */
  public DemoServer(int port) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  public static void main(String[] args) throws IOException {
    String port = System.getenv().getOrDefault("PORT", "8080");
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
      System.err.println("PORT must be a number up to 65535.");
      System.exit(2);
    }
    try {
      System.out.println(
          "The Handseal demo is at " + new DemoServer(Integer.parseInt(port)).origin());
    } catch (BindException taken) {
      System.err.println(
          "Port " + port + " cannot be used: " + taken.getMessage() + ". Set PORT to another.");
      System.exit(2);
    }
  }

  public String origin() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String file = path.equals("/") ? "/index.html" : path.replaceFirst("^(/[a-z]+)/?$", "$1.html");
    byte[] body = wellKnown.containsKey(file) ? wellKnown.get(file) : resource(file);
    String type =
        body == null
            ? "text/plain"
            : TYPES.getOrDefault(file.substring(file.lastIndexOf('.') + 1), "text/plain");
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.getResponseHeaders().set("Content-Security-Policy", POLICY);
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    exchange.getResponseHeaders().set("Cache-Control", "no-cache");
    boolean head = exchange.getRequestMethod().equals("HEAD");
    try (exchange) {
      exchange.sendResponseHeaders(body == null ? 404 : 200, head ? -1 : 0);
      if (!head) {
        exchange.getResponseBody().write(body == null ? "Not found".getBytes(UTF_8) : body);
      }
    }
  }

  static byte @Nullable [] resource(String file) throws IOException {
    if (!file.matches("(/[a-z0-9-]+)+\\.[a-z]+")) {
      return null;
    }
    try (InputStream in =
        DemoServer.class.getResourceAsStream(
            (file.startsWith("/handseal") ? "/handseal" : "/site") + file)) {
      return in == null ? null : in.readAllBytes();
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
