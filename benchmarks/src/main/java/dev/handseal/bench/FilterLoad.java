package dev.handseal.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.jvm.Grant;
import dev.handseal.server.testing.Load;
import dev.handseal.server.testing.Postgres;
import dev.handseal.server.testing.ServerProcess;
import dev.handseal.server.testing.Visitor;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Calls through the filter on Jetty, in a process of its own. Requests are signed beforehand and
 * sent over bare sockets, since the clients share the server's cores.
 */
final class FilterLoad {
  private static final int MANY_USERS = 64;
  private static final int ROUNDS = 5;

  private final URI server;
  private final List<Visitor> visitors = new ArrayList<>();
  private final List<String> chains = new ArrayList<>();

  private FilterLoad(String origin) {
    server = URI.create(origin);
    for (int i = 0; i < MANY_USERS; i++) {
      Visitor visitor = new Visitor("user-" + i);
      visitor.session().send(origin);
      visitors.add(visitor);
      chains.add(
          visitor
              .page
              .grant(Grant.to("agent").scope("money/*").cap("cents", 1e12).ttl(Duration.ofHours(1)))
              .chain());
    }
  }

  /**
   * Returns the median calls a second: 1 client for 1 user and for many, then 16 clients likewise.
   */
  static double[] measure(String store) throws Exception {
    Path folder = Files.createTempDirectory("handseal-bench");
    String address =
        store.equals("H2")
            ? folder.toString()
            : store.equals("memory") ? store : Postgres.get().newDatabase();
    try (ServerProcess process = new ServerProcess(address, 1_000_000_000_000L, "")) {
      FilterLoad load = new FilterLoad(process.origin);
      double[][] rates = new double[4][ROUNDS];
      for (int round = -ROUNDS; round < ROUNDS; round++) {
        for (int kind = 0; kind < 4; kind++) {
          rates[kind][Math.max(0, round)] =
              load.rate(kind < 2 ? 1 : 16, kind % 2 == 0 ? 1 : MANY_USERS);
        }
      }
      return Arrays.stream(rates)
          .mapToDouble(each -> Arrays.stream(each).sorted().toArray()[ROUNDS / 2])
          .toArray();
    } finally {
      delete(folder);
    }
  }

  private double rate(int clients, int users) throws Exception {
    List<byte[]> requests =
        IntStream.range(0, 1600)
            .mapToObj(i -> bytes(visitors.get(i % users).pay(chains.get(i % users), Parties.INPUT)))
            .toList();
    long start = System.nanoTime();
    Load.inParallel(clients, clients, client -> send(requests, client, clients));
    return requests.size() * 1e9 / (double) (System.nanoTime() - start);
  }

  private static byte[] bytes(Visitor.Request request) {
    StringBuilder text =
        new StringBuilder(
            "POST /api/pay HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
                + request.body().length()
                + "\r\n");
    request
        .headers()
        .forEach((name, value) -> text.append(name).append(": ").append(value).append("\r\n"));
    return text.append("\r\n").append(request.body()).toString().getBytes(UTF_8);
  }

  private boolean send(List<byte[]> requests, int first, int step) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.getPort())) {
      socket.setTcpNoDelay(true);
      BufferedReader answers =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      for (int i = first; i < requests.size(); i += step) {
        socket.getOutputStream().write(requests.get(i));
        String line = answers.readLine();
        if (!"HTTP/1.1 200 OK".equals(line)) {
          throw new IllegalStateException("the server answered " + line);
        }
        // The handler writes no body.
        while (line != null && !line.isEmpty()) {
          line = answers.readLine();
        }
      }
      return true;
    }
  }

  static void delete(Path flatFolder) throws IOException {
    try (Stream<Path> files = Files.list(flatFolder)) {
      files.map(Path::toFile).forEach(File::delete);
    }
    Files.delete(flatFolder);
  }
}
