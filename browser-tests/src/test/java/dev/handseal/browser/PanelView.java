package dev.handseal.browser;

import org.openqa.selenium.By;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;

/** The panel, as a visitor works it. */
record PanelView(Tab tab) {
  static final String ROOT = "document.querySelector('handseal-panel')?.shadowRoot";

  void see(String text) {
    BrowserTest.waitFor(
        tab, ROOT + "?.querySelector('dialog[open]')?.innerText.includes(`" + text + "`)");
  }

  WebElement find(String selector) {
    BrowserTest.waitFor(tab, ROOT + "?.querySelector(`" + selector + "`)");
    return tab.visitor()
        .findElement(By.cssSelector("handseal-panel"))
        .getShadowRoot()
        .findElement(By.cssSelector(selector));
  }

  void press(String action) {
    try {
      find("[data-action=" + action + "]:enabled").click();
    } catch (StaleElementReferenceException redrawn) {
      press(action);
    }
  }

  int count(String selector) {
    return Integer.parseInt(
        tab.run("return " + ROOT + "?.querySelectorAll(`" + selector + "`).length ?? 0")
            .toString());
  }
}
