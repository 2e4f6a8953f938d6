package dev.handseal.browser;

import static dev.handseal.browser.PanelView.ROOT;
import static dev.handseal.testing.Fixtures.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.handseal.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** Requests, confirmations and the overview, under a strict policy. */
class PanelTest extends BrowserTest {
  private static final String APP =
      """
      self.g = Handseal.page; self.ran = []; self.price = 30;
      const add = (tool) => document.modelContext.registerTool({ description: 'A tool.', execute: () => ran.push(tool.name), ...tool });
      add({ name: 'pay', description: 'Pays <img src=x>\\u202e.', limit: { field: 'cents' } });
      add({ name: 'look', annotations: { readOnlyHint: true } });
      add({ name: 'peek', annotations: { readOnlyHint: true } });
      add({ name: 'wire', confirm: true, limit: { field: 'cents', amount: () => price } });
      self.allowWire = () => g.grant({ subject: 'agent', scopes: ['tools/wire'] });
      """;

  private Tab tab;
  private Agent agent;
  private PanelView panel;

  @BeforeEach
  void openApp() {
    site.header("Content-Security-Policy", STRICT).put("/app.js", APP);
    tab = newTab(true);
    agent = new Agent(tab);
    panel = new PanelView(tab);
    load("");
  }

  private void load(String attributes) {
    site.put(
        "/",
        "<!doctype html><html lang=en><title>App</title><script src=/handseal.js "
            + attributes
            + "></script><script src=/app.js></script><main><h1>App</h1><input aria-label=Note></main>");
    tab.go(site.origin());
  }

  private JsonObject call(String tool, String input) {
    return (JsonObject) agent.call(tool, input.replace('\'', '"'));
  }

  @Test
  void aRefusalAsksOnceAndTheGrantHasTheTermsThatTheVisitorChose() {
    assertFalse(site.requests().contains("/handseal-panel.js"));
    assertContains("has been asked", call("pay", "{'cents':30}").text("hint"));
    call("pay", "{'cents':9000}");
    panel.see("Pays <img src=x>⟨U+202E⟩.");
    assertEquals(
        List.of(1, 2), List.of(panel.count(".card"), panel.count("[name=duration] option")));
    assertEquals("30", panel.find("[name=total]").getDomProperty("value"));
    panel.find("[name=total]").clear();
    panel.press("allow");
    panel.see("Enter a total");
    panel.find("[name=total]").sendKeys("50");
    panel.find("[name=duration]").sendKeys("1 h");
    panel.press("allow");
    panel.see("1 hour left · 50 cents left");
    agent.call("pay", "{\"cents\":30}");
    panel.see("20 cents left");
    panel.see("Done");
    assertEquals("limit-exceeded", reason(call("pay", "{'cents':30}")));
    assertEquals("scope-not-covered", reason(call("look", "{}")));
    expect(
        "true",
        tab,
        "const [{ issuedAt, expiresAt }] = await g.activeGrants(); return expiresAt - issuedAt === 3600000");
    assertQuiet(tab);
  }

  @Test
  void aGrantCanBeRevokedOnALaterPage() {
    call("look", "{}");
    call("peek", "{}");
    panel.press("allow-reading");
    panel.see("All read-only tools");
    assertEquals(0, panel.count(".card"));
    load("");
    assertEquals("1", agent.call("peek", "{}").toString());
    panel.find(".launcher").click();
    panel.press("revoke");
    panel.see("None.");
    assertEquals("grant-revoked", reason(call("look", "{}")));
    assertEquals("no-active-grant", reason(call("pay", "{'cents':1}")));
  }

  @Test
  void aDeclinedRequestDoesNotNagButTheVisitorMayStillGive() {
    call("look", "{}");
    panel.press("decline");
    load("");
    assertContains("declined", call("look", "{}").text("hint"));
    assertEquals(0, panel.count(".card"));
    tab.run("await g.panel.open()");
    panel.find("[name=tool]").sendKeys("look");
    panel.press("choose");
    panel.press("allow");
    panel.see("tools/look");
    panel.press("revoke-all");
    panel.see("None.");
  }

  @Test
  void aScriptsEventsGiveAndApproveNothing() {
    tab.run("await allowWire()");
    call("look", "{}");
    agent.start("wire", "{}");
    panel.find("[data-action=approve]");
    panel.find("[data-action=allow]");
    String forge =
        "for (const b of "
            + ROOT
            + ".querySelectorAll('.card button')) { b.click(); b.dispatchEvent(new MouseEvent('click')); }";
    expect("[1,[]]", tab, forge + "return [(await g.activeGrants()).length, ran]");
    assertEquals(2, panel.count(".card"));
  }

  @Test
  void promptsQueueAndShowTheExactInputAndTheSitesAmount() {
    tab.run("await allowWire()");
    Agent.Call first = agent.start("wire", "{\"to\":\"<b>a</b>\\u200b\",\"cents\":1}");
    panel.see("\"to\": \"<b>a</b>⟨U+200B⟩\"");
    panel.see("Amount: 30 (cents)");
    Agent.Call second = agent.start("wire", "{\"to\":\"b\"}");
    panel.see("1 more after this one");
    new Actions(tab.visitor()).doubleClick(panel.find("[data-action=approve]")).perform();
    assertEquals("1", first.output().toString());
    panel.see("\"to\": \"b\"");
    panel.press("deny");
    assertEquals("confirmation-denied", reason(second.output()));
    expect(
        "['panel',null]",
        tab,
        "return (await g.receipts.all()).map(({ approvedBy }) => approvedBy ?? null)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "await g.revokeAll()|grant-revoked",
        "price = 31|confirmation-denied",
        "const { now } = Date; Date.now = () => now() + 6e5|grant-expired"
      })
  void whatChangesDuringAPromptRunsNothing(String meanwhile, String reason) {
    tab.run("await allowWire()");
    Agent.Call call = agent.start("wire", "{}");
    panel.see("Run wire?");
    tab.run(meanwhile);
    panel.press("approve");
    assertEquals(reason, reason(call.output()));
    expect("[]", tab, "return ran");
  }

  @Test
  void aPromptThatTakesAWithdrawnOnesPlaceCannotBeApprovedAtOnce() {
    tab.run(
        "await allowWire(); self.bait = new AbortController(); g.invoke('wire', { to: 'bait' }, bait); g.invoke('wire', { to: 'switch' })");
    panel.see("1 more after this one");
    expect(
        "[true,true]",
        tab,
        "bait.abort(); const card = "
            + ROOT
            + ".querySelector('.card'); return [card.innerText.includes('switch'), card.querySelector('button').disabled]");
    panel.press("approve");
    waitFor(tab, "ran.length === 1");
  }

  @Test
  void cancellingOrAnotherAccountTakesThePromptAway() {
    tab.run("await allowWire()");
    Agent.Call call = agent.start("wire", "{}");
    panel.see("Run wire?");
    agent.cancel(call);
    Waiting.until("no prompt", () -> panel.count(".card") == 0);
    Agent.Call next = agent.start("wire", "{}");
    call("look", "{}");
    Waiting.until("two cards", () -> panel.count(".card") == 2);
    tab.run("await g.setAccount('next')");
    assertEquals("cancelled", reason(next.output()));
    assertEquals(0, panel.count(".card"));
    call("look", "{}");
    Waiting.until("a longer grant on offer", () -> panel.count("[name=duration] option") == 3);
    expect("[]", tab, "return ran");
  }

  @Test
  void aTicketServesOneCallWithItsOwnInputOnceTheVisitorApproves() {
    load("data-confirm-wait=0");
    tab.run("await allowWire()");
    JsonObject pending = call("wire", "{'to':'a'}");
    String ticket = "'__handseal_ticket':'" + pending.text("ticket") + "'";
    assertEquals("confirmation-pending", reason(pending));
    assertContains(pending.text("ticket"), pending.get("content"));
    assertEquals("confirmation-pending", reason(call("wire", "{'to':'a'," + ticket + "}")));
    assertEquals(pending.text("ticket"), call("wire", "{'to':'a'}").text("ticket"));
    panel.press("approve");
    assertEquals("confirmation-denied", reason(call("wire", "{'to':'b'," + ticket + "}")));
    String twice =
        "const input = { to: 'a', "
            + ticket
            + " }; return (await Promise.all([g.invoke('wire', input), g.invoke('wire', input)])).map((r) => r.reason ?? r)";
    expect("[1,'confirmation-denied']", tab, twice);
    expect(
        "['ticket']",
        tab,
        "return (await g.receipts.all()).flatMap(({ approvedBy }) => approvedBy ?? [])");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deny|0",
        "approve|price = 31",
        "approve|const { now } = Date; Date.now = () => now() + 3e5"
      })
  void aTicketThatWasDeniedRepricedOrLeftFiveMinutesRunsNothing(String answer, String afterwards) {
    tab.run("await allowWire()");
    String ticket = call("wire", "{'__handseal_ticket':''}").text("ticket");
    panel.press(answer);
    tab.run(afterwards);
    assertEquals(
        "confirmation-denied", reason(call("wire", "{'__handseal_ticket':'" + ticket + "'}")));
  }

  @Test
  void theKeyboardAloneGrantsAndTheFocusGoesBack() {
    tab.run("document.querySelector('input').focus()");
    call("peek", "{}");
    panel.see("An agent asks to use peek");
    expect(
        "['INPUT','An agent asks to use peek']",
        tab,
        "return [document.activeElement.tagName, "
            + ROOT
            + ".querySelector('[role=alert]').textContent]");
    new Actions(tab.visitor())
        .sendKeys(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER)
        .perform();
    panel.see("tools/peek");
    new Actions(tab.visitor()).sendKeys(Keys.ESCAPE).perform();
    expect("'INPUT'", tab, "return document.activeElement.tagName");
  }

  @Test
  void itComesAboveAPopoverWhenTheAgentAsksAgain() {
    tab.run("document.querySelector('input').focus()");
    call("look", "{}");
    panel.see("An agent asks");
    tab.run(
        "const cover = Object.assign(document.createElement('div'), { popover: 'manual' }); cover.style.cssText = 'width: 100vw; height: 100vh'; document.body.appendChild(cover).showPopover()");
    call("look", "{}");
    panel.press("allow");
    waitFor(tab, "(await g.activeGrants()).length");
  }

  @Test
  void itCanBeAnsweredOverTheAppsModalDialog() {
    tab.run("document.body.appendChild(document.createElement('dialog')).showModal()");
    call("look", "{}");
    panel.press("allow");
    waitFor(tab, "(await g.activeGrants()).length && !" + ROOT + ".querySelector('dialog').open");
  }

  @ParameterizedTest
  @CsvSource({"light,1200", "dark,320"})
  void axeFindsNoFault(String scheme, int width) {
    tab.devTools()
        .send(
            "Emulation.setEmulatedMedia",
            Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    tab.devTools()
        .send(
            "Emulation.setDeviceMetricsOverride",
            Map.of("width", width, "height", 1400, "deviceScaleFactor", 1, "mobile", false));
    tab.run("await allowWire()");
    call("pay", "{'cents':1}");
    agent.start("wire", "{}");
    panel.see("Run wire?");
    panel.press("details");
    panel.see("Refused: scope-not-covered");
    tab.devTools().send("Runtime.evaluate", Map.of("expression", npm("axe-core/axe.min.js")));
    String audit =
        "const { violations, passes } = await axe.run('handseal-panel'); return [violations.map(({ id, nodes }) => id + nodes[0].html), passes.length > 10]";
    expect("[[],true]", tab, audit);
    expect(
        "true",
        tab,
        "const d = "
            + ROOT
            + ".querySelector('dialog'); return d.scrollWidth <= d.clientWidth && d.getBoundingClientRect().left >= 0");
    panel.press("close");
    expect("[]", tab, "return (await axe.run('handseal-panel')).violations");
  }

  @Test
  void itTakesTheSitesWordsAndColours() {
    tab.run(
        "g.panel.text = { requestTitle: 'Ein Agent will {0} nutzen' }; document.documentElement.lang = 'de'; document.documentElement.style.setProperty('--handseal-accent', 'rgb(1, 2, 3)')");
    call("look", "{}");
    panel.see("Ein Agent will look nutzen");
    panel.see("10 Minuten");
    assertEquals(
        "rgba(1, 2, 3, 1)", panel.find("[data-action=allow]").getCssValue("background-color"));
  }

  @Test
  void itExportsReceiptsAndTheToolTable() {
    call("look", "{}");
    tab.run(
        "self.files = []; URL.createObjectURL = (blob) => (files.push(blob), 'blob:none'); HTMLAnchorElement.prototype.click = () => {}");
    panel.press("details");
    panel.press("export");
    panel.press("download-tools");
    panel.see("The site has not signed its tools.");
    waitFor(tab, "files.length === 2");
    expect(
        "[true,4]",
        tab,
        "return [(await Handseal.verifyChain(files[0].text(), g.publicKey())).ok, JSON.parse(await files[1].text()).length]");
  }

  @Test
  void withThePanelOffNobodyIsAsked() {
    load("data-panel=off");
    tab.run("await allowWire()");
    assertFalse(call("look", "{}").text("hint").contains("has been asked"));
    assertEquals("confirmation-denied", reason(call("wire", "{}")));
    assertFalse(site.requests().contains("/handseal-panel.js"));
  }
}
