package dev.handseal.browser;

import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The DevTools protocol for one tab. Selenium's own client is tied to one browser version.
 * WebDriver BiDi's messages have the same shape.
 */
public final class DevTools implements AutoCloseable {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();
  private static final int DEADLINE_SECONDS = Integer.getInteger("handseal.deadline", 40);

  private final Map<Integer, CompletableFuture<JsonObject>> pending = new ConcurrentHashMap<>();
  private final List<BiConsumer<String, JsonObject>> listeners = new CopyOnWriteArrayList<>();
  private final WebSocket socket;
  private int lastId;

  DevTools(URI address) {
    socket = CLIENT.newWebSocketBuilder().buildAsync(address, new Receiver()).join();
  }

  /** Sends a command and waits for its result. */
  public JsonObject send(String method, Map<String, ?> params) {
    return start(method, params).join();
  }

  /** Sends a command. */
  public synchronized CompletableFuture<JsonObject> start(String method, Map<String, ?> params) {
    CompletableFuture<JsonObject> result = new CompletableFuture<>();
    pending.put(++lastId, result);
    socket
        .sendText(
            Json.of(Map.of("id", lastId, "method", method, "params", params)).toString(), true)
        .join();
    return result.orTimeout(DEADLINE_SECONDS, TimeUnit.SECONDS);
  }

  /** Hears each later event of this name. */
  public void on(String event, Consumer<JsonObject> listener) {
    listeners.add(
        (name, params) -> {
          if (name.equals(event)) {
            listener.accept(params);
          }
        });
  }

  private void receive(JsonValue json) {
    Members message = new Members("a DevTools message", json);
    if (!message.has("id")) {
      listeners.forEach(
          listener -> listener.accept(message.text("method"), message.object("params").json()));
      return;
    }
    CompletableFuture<JsonObject> result = pending.remove((int) message.whole("id"));
    if (result != null && message.has("error")) {
      result.completeExceptionally(new IllegalStateException(message.json().toString()));
    } else if (result != null) {
      result.complete(message.object("result").json());
    }
  }

  @Override
  public void close() {
    socket.abort();
  }

  private final class Receiver implements WebSocket.Listener {
    private final StringBuilder text = new StringBuilder();

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      text.append(part);
      if (last) {
        receive(Json.parse(text.toString()));
        text.setLength(0);
      }
      from.request(1);
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable failure) {
      pending.values().forEach(result -> result.completeExceptionally(failure));
    }
  }
}
