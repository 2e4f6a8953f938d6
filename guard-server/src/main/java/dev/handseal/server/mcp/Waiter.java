package dev.handseal.server.mcp;

import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.ContextView;

/** Lets the guard, which blocks, wait for reactive code under its subscriber's context. */
record Waiter(ContextView context) {
  /** Runs the work on a thread that may block. */
  static <T> Mono<T> offLoop(Function<Waiter, T> work) {
    return Mono.deferContextual(context -> Mono.fromCallable(() -> work.apply(new Waiter(context))))
        .subscribeOn(Schedulers.boundedElastic());
  }

  <T> T await(Mono<T> result) {
    return result
        .contextWrite(context)
        .blockOptional()
        .orElseThrow(() -> new IllegalStateException("the handler gave no result"));
  }
}
