package dev.handseal.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.json.JsonNumber;
import dev.handseal.jvm.Guard;
import dev.handseal.jvm.Json;
import dev.handseal.jvm.Receipt;
import dev.handseal.server.Backend;
import dev.handseal.server.servlet.GuardFilter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The ledger's bank. It moves what the filter has checked, and knows nothing of grants. */
final class Bank extends HttpServlet {
  private static final long serialVersionUID = 1;

  private final transient Backend backend;

  Bank(Backend backend) {
    this.backend = backend;
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    send(response, Map.of("movedCents", GuardFilter.call(request).amount()));
  }

  /** The statement: who is signed in, and what the server's own records say. */
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Guard user = backend.user(Visitors.user(request));
    List<Receipt> own = user.receipts().all();
    send(
        response,
        Map.of(
            "user", Visitors.user(request),
            "csrfToken", Visitors.csrfToken(request),
            "movedCents",
                own.stream()
                    .mapToDouble(
                        each ->
                            each.json().get("amount") instanceof JsonNumber cents
                                ? cents.value()
                                : 0)
                    .sum(),
            "refused", own.stream().filter(each -> !each.allowed()).count(),
            "uploaded",
                user.pages().keys().stream()
                    .mapToInt(key -> user.pages().receipts(key).size())
                    .sum()));
  }

  private static void send(HttpServletResponse response, Object body) throws IOException {
    response.setContentType("application/json");
    response.setHeader("Cache-Control", "no-store");
    response.getOutputStream().write(Json.of(body).toString().getBytes(UTF_8));
  }
}
