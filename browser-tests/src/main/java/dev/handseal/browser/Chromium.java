package dev.handseal.browser;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.net.URI;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium under Selenium, with a new on-disk profile. */
public final class Chromium implements AutoCloseable {
  /** Held, since a logger that is collected forgets its level. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private final ChromeDriver driver;
  private final String home;
  private final String debugger;

  /**
   * Starts the browser named by {@code CHROMIUM}, else the one on the path, else Selenium's own.
   */
  public Chromium(boolean nativeWebMcp) {
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options = new ChromeOptions();
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        (nativeWebMcp ? "--enable" : "--disable") + "-features=WebMCP");
    if (File.separatorChar == '/' && new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    Optional.ofNullable(System.getenv("CHROMIUM"))
        .map(File::new)
        .or(() -> onPath("chromium"))
        .ifPresent(options::setBinary);
    ChromeDriverService.Builder service = new ChromeDriverService.Builder();
    onPath("chromedriver").ifPresent(service::usingDriverExecutable);
    driver = new ChromeDriver(service.build(), options);
    home = driver.getWindowHandle();
    Map<?, ?> chrome =
        (Map<?, ?>)
            Objects.requireNonNull(driver.getCapabilities().getCapability("goog:chromeOptions"));
    debugger = String.valueOf(chrome.get("debuggerAddress"));
  }

  /** Finds a program on the path. */
  public static Optional<File> onPath(String name) {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(folder -> new File(folder, name))
        .filter(File::canExecute)
        .findFirst();
  }

  public String version() {
    return driver.getCapabilities().getBrowserVersion();
  }

  /** Opens a blank tab. */
  public Tab newTab() {
    driver.switchTo().window(home).switchTo().newWindow(WindowType.TAB);
    String handle = driver.getWindowHandle();
    return new Tab(
        driver, handle, new DevTools(URI.create("ws://" + debugger + "/devtools/page/" + handle)));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
