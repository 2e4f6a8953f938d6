package dev.handseal.server.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.handseal.testing.Fixtures;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A PostgreSQL server of this run's own, on a loopback port and in a directory that is then
 * removed.
 */
public final class Postgres {
  private static final boolean AS_ROOT = "root".equals(System.getProperty("user.name"));
  private static Postgres shared;

  private final Path programs;
  private final Path data;
  private final int port;
  private int databases;

  private Postgres(Path programs) throws Exception {
    this.programs = programs;
    this.data = Files.createTempDirectory("handseal-postgres");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      this.port = free.getLocalPort();
    }
    if (AS_ROOT) {
      Files.setOwner(
          data,
          data.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
    }
    run(
        "initdb",
        "--no-sync",
        "--auth=trust",
        "--username=handseal",
        "--encoding=UTF8",
        "--locale=C",
        "-D",
        data.toString());
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
    start();
  }

  /** Finds Debian's programs, or those on the path. */
  public static Optional<Path> programs() {
    Stream<File> debian =
        Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
            .flatMap(Arrays::stream)
            .map(version -> new File(version, "bin"));
    Stream<File> path =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator)).map(File::new);
    return Stream.concat(debian, path)
        .filter(folder -> new File(folder, "initdb").canExecute())
        .findFirst()
        .map(File::toPath);
  }

  /** Returns the server, or skips the test where PostgreSQL is not installed. */
  public static synchronized Postgres get() throws Exception {
    if (shared == null) {
      if (programs().isEmpty()) {
        System.err.println(
            "SKIPPED: this test needs PostgreSQL's initdb (Debian: apt-get install postgresql).");
        Fixtures.needs(false, "PostgreSQL");
      }
      shared = new Postgres(programs().orElseThrow());
    }
    return shared;
  }

  public void start() throws Exception {
    run(
        "pg_ctl",
        "start",
        "-w",
        "-D",
        data.toString(),
        "-l",
        data + "/log",
        "-o",
        "-h 127.0.0.1 -k '' -p " + port);
  }

  /** Ends the server as a crash would, with no checkpoint. */
  public void crash() throws Exception {
    run("pg_ctl", "stop", "-w", "-m", "immediate", "-D", data.toString());
  }

  /** Creates an empty database, and returns its JDBC address. */
  public synchronized String newDatabase() throws SQLException {
    String name = "test" + ++databases;
    try (Connection connection = DriverManager.getConnection(url("postgres"));
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
    }
    return url(name);
  }

  public static HikariDataSource pool(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(16);
    pool.setMinimumIdle(1);
    pool.setConnectionTimeout(2000);
    return pool;
  }

  private String url(String database) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=handseal";
  }

  private void run(String program, String... arguments) throws Exception {
    // PostgreSQL does not run as root.
    List<String> command =
        new ArrayList<>(
            AS_ROOT
                ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
                : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(data.toFile()).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(program + " failed: " + said);
    }
  }

  private void remove() {
    try {
      crash();
      try (Stream<Path> files = Files.walk(data)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    } catch (Exception failure) {
      System.err.println("PostgreSQL was not removed from " + data + ": " + failure);
    }
  }
}
