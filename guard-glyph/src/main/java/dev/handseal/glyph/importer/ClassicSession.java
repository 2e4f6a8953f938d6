package dev.handseal.glyph.importer;

import dev.handseal.BadInputException;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientSseClientTransport;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.client.transport.customizer.McpSyncHttpClientRequestCustomizer;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** MCP's revisions that begin with {@code initialize}. */
final class ClassicSession implements McpSession {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "mcp-upstream");
            thread.setDaemon(true);
            return thread;
          });

  private static final int MAX_COMPLAINT = 600;

  private final McpSyncClient client;

  /** The end of what a process wrote to its standard error, which may say why it failed. */
  private volatile String complaint = "";

  /** Fails when the server's process ends. The SDK would wait out its timeout. */
  private final CompletableFuture<Object> ended = new CompletableFuture<>();

  ClassicSession(McpAddress address, Duration timeout) {
    URI url = address.url();
    client =
        McpClient.sync(url == null ? stdio(address) : http(url, address))
            .requestTimeout(timeout)
            .initializationTimeout(timeout)
            .build();
    try {
      whileAlive(client::initialize);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  private <T> T whileAlive(Supplier<T> request) {
    CompletableFuture<T> answer = CompletableFuture.supplyAsync(request, THREADS);
    try {
      CompletableFuture.anyOf(answer, ended).get();
      return answer.join();
    } catch (ExecutionException failure) {
      throw new CompletionException(failure.getCause());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CompletionException(new TimeoutException());
    }
  }

  private McpClientTransport stdio(McpAddress address) {
    List<String> command = address.command();
    StdioClientTransport transport =
        new StdioClientTransport(
            ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .build(),
            McpJsonDefaults.getMapper()) {
          @Override
          protected ProcessBuilder getProcessBuilder() {
            return address.process();
          }

          @Override
          public Mono<Void> connect(
              Function<Mono<McpSchema.JSONRPCMessage>, Mono<McpSchema.JSONRPCMessage>> handler) {
            return super.connect(handler)
                .doOnSuccess(started -> THREADS.execute(() -> watch(this)))
                .doOnError(
                    failure ->
                        ended.completeExceptionally(
                            new BadInputException(
                                "it cannot be started: " + McpSession.explain(failure))));
          }
        };
    transport.setStdErrorHandler(
        line -> {
          String all = (complaint + " " + line).strip();
          complaint = all.substring(Math.max(0, all.length() - MAX_COMPLAINT));
        });
    return transport;
  }

  private void watch(StdioClientTransport transport) {
    transport.awaitForExit();
    // Its last words may still be on their way.
    CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS)
        .execute(
            () ->
                ended.completeExceptionally(
                    new BadInputException(
                        "its process ended" + (complaint.isEmpty() ? "" : ": " + complaint))));
  }

  private static McpClientTransport http(URI url, McpAddress address) {
    String origin = url.getScheme() + "://" + url.getRawAuthority();
    String path = url.toString().substring(origin.length());
    McpSyncHttpClientRequestCustomizer headers =
        (request, method, uri, body, context) -> address.headers().forEach(request::setHeader);
    return address.sse()
        ? HttpClientSseClientTransport.builder(origin)
            .sseEndpoint(path)
            .httpRequestCustomizer(headers)
            .build()
        : HttpClientStreamableHttpTransport.builder(origin)
            .endpoint(path.isEmpty() ? "/" : path)
            .httpRequestCustomizer(headers)
            .build();
  }

  @Override
  public List<?> tools() {
    return whileAlive(client::listTools).tools();
  }

  @Override
  public Object call(String tool, Map<String, Object> arguments) {
    return whileAlive(() -> client.callTool(new McpSchema.CallToolRequest(tool, arguments, null)));
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
