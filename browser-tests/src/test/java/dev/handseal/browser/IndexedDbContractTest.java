package dev.handseal.browser;

import dev.handseal.async.Task;
import dev.handseal.json.Members;
import dev.handseal.jvm.Json;
import dev.handseal.server.testing.StoreContract;
import dev.handseal.store.Change;
import dev.handseal.store.Notes;
import dev.handseal.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Nested;

/**
 * The stores' contract, on IndexedDB in Chromium. Each store that a test asks for is in another of
 * two tabs.
 */
class IndexedDbContractTest extends BrowserTest {
  @Nested
  class Contract extends StoreContract {
    private final List<Tab> tabs = new ArrayList<>();
    private int asked;

    @Override
    protected Store store() {
      if (tabs.size() < 2) {
        site.put("/", "<!doctype html>").put("/probe.js", Site.resource("/store-probe.js"));
        Tab tab = open();
        tab.run("self.store = (await import('/probe.js')).open()");
        tabs.add(tab);
      }
      return new InTab(tabs.get(asked++ % 2));
    }
  }

  private record InTab(Tab tab) implements Store, Notes {
    private Members call(String method, Map<String, ?> request) {
      return new Members(
          "an answer",
          tab.run("return { is: await store." + method + "(" + Json.of(request) + ") }"));
    }

    @Override
    public Task<Snapshot> load(String ledger) {
      Members stored = call("load", Map.of("name", ledger)).object("is");
      return Task.of(new Snapshot(stored.json().text("head"), StoreProbe.texts(stored, "grants")));
    }

    @Override
    public Task<List<String>> spent(String ledger, List<String> nonces, double now) {
      return Task.of(
          StoreProbe.texts(
              call("spent", Map.of("name", ledger, "nonces", nonces, "now", now)), "is"));
    }

    @Override
    public Task<List<String>> receipts(String ledger, double from, double to) {
      return Task.of(
          StoreProbe.texts(call("receipts", Map.of("name", ledger, "from", from, "to", to)), "is"));
    }

    @Override
    public Task<Boolean> commit(String ledger, Change change) {
      Map<String, Object> request =
          new HashMap<>(
              Map.of(
                  "name",
                  ledger,
                  "head",
                  change.head,
                  "receipts",
                  change.receipts,
                  "dropped",
                  change.dropped,
                  "nonces",
                  change.nonces,
                  "firstSeq",
                  change.firstSeq,
                  "pruneBelow",
                  change.pruneBelow,
                  "now",
                  change.now,
                  "until",
                  change.noncesExpireAt));
      request.put("expected", change.expectedHead);
      request.put(
          "grants",
          change.grants.keys().stream().collect(Collectors.toMap(key -> key, change::grant)));
      return Task.of(call("commit", request).flag("is", false));
    }

    @Override
    public Notes notes() {
      return this;
    }

    @Override
    public void put(String key, String note) {
      call("put", Map.of("name", key, "note", note));
    }

    @Override
    public String get(String key) {
      return call("get", Map.of("name", key)).object("is").json().text("note");
    }

    @Override
    public void remove(String key) {
      call("remove", Map.of("name", key));
    }
  }
}
