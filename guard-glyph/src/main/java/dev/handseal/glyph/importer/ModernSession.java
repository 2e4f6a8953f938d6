package dev.handseal.glyph.importer;

import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MCP's revisions that have no {@code initialize}. */
final class ModernSession implements McpSession {
  private final McpSyncClient client;
  private final Duration timeout;
  private @Nullable Process process;

  ModernSession(McpAddress address, Duration timeout) {
    this.timeout = timeout;
    client =
        McpClient.sync(transport(address))
            .clientInfo(McpSchema.Implementation.builder("handseal", "1").build())
            .build();
    try {
      tools();
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  private McpClientTransport transport(McpAddress address) {
    if (address.url() != null) {
      return HttpClientMcpTransport.builder(address.url().toString())
          .requestCustomizer(
              McpHttpRequestCustomizer.fromSync(
                  (request, sent, context) -> address.headers().forEach(sent::set)))
          .build();
    }
    try {
      process = address.process().redirectError(ProcessBuilder.Redirect.DISCARD).start();
      return StdioMcpClientTransport.builder(process.getInputStream(), process.getOutputStream())
          .start();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public List<?> tools() {
    return client.listTools().skipCache().callTimeout(timeout).list().tools();
  }

  @Override
  public Object call(String tool, Map<String, Object> arguments) {
    return client.tool(tool).arguments(arguments).callTimeout(timeout).call();
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroy();
    }
  }
}
