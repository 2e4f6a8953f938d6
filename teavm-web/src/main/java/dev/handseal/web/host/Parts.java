package dev.handseal.web.host;

import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Value;
import org.teavm.jso.JSObject;

/**
 * The code that lies beside the classic script and is loaded on first need.
 *
 * <p>The bundler moves whatever only a lambda of {@code Parts.Name} reaches into {@code
 * handseal-name.js}. Such a lambda must be run through this class, which loads that file first.
 */
public final class Parts {
  /** Work whose code may be in a part. */
  public interface Work {
    Task<Value> run();
  }

  /** Verifying, exporting and signing: what a call never needs. */
  @FunctionalInterface
  public interface Audit extends Work {}

  private final JSObject loader;
  private final Table<Task<Value>> loaded = new Table<>();

  /** The loader takes a part's name, and resolves once the part is linked. */
  Parts(JSObject loader) {
    this.loader = loader;
  }

  public Task<Value> audit(Audit work) {
    return load("audit").then(linked -> work.run());
  }

  /** Gives what the loader resolved to. A load that failed is tried again. */
  Task<Value> load(String name) {
    Task<Value> part = loaded.get(name);
    if (part == null) {
      part = Bridge.call(loader, Js.undefined(), Js.of(name), Js.undefined());
      loaded.put(name, part);
      part.listen(ready -> {}, failure -> loaded.remove(name));
    }
    return part;
  }
}
