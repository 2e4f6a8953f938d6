package dev.handseal.server.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Many callers at once. */
public final class Load {
  /** The work of one call, by its number. */
  public interface Work<T> {
    T run(int number) throws Exception;
  }

  private Load() {}

  public static <T> List<T> inParallel(int threads, int calls, Work<T> work) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result :
          pool.invokeAll(
              IntStream.range(0, calls).<Callable<T>>mapToObj(i -> () -> work.run(i)).toList())) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }

  /** Waits for a condition, for half a minute at most. */
  public static void until(String what, Callable<Boolean> holds) throws Exception {
    for (int tries = 0; !holds.call(); tries++) {
      assertTrue(tries < 600, "gave up waiting for " + what);
      Thread.sleep(50);
    }
  }
}
