package dev.handseal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.BadInputException;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. It exits 0 when a thing holds, 1 when it does not, and 2 if it cannot tell. */
@Command(
    name = "handseal",
    description = "Makes keys, signs a site's tools, and verifies manifests and receipts.",
    mixinStandardHelpOptions = true,
    versionProvider = Handseal.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {Keygen.class, Sign.class, Handseal.Verify.class})
public final class Handseal {
  static final int HOLDS = 0;
  static final int DOES_NOT_HOLD = 1;
  static final int CANNOT_TELL = 2;

  @Command(
      name = "verify",
      description = "Verifies a manifest or a chain of receipts.",
      subcommands = {VerifyManifest.class, VerifyReceipts.class})
  static final class Verify {}

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"handseal " + Handseal.class.getPackage().getImplementationVersion()};
    }
  }

  private Handseal() {}

  public static void main(String[] args) {
    System.exit(
        run(
            new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true),
            new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
            args));
  }

  /** Runs one command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Handseal())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setExecutionExceptionHandler((failure, command, parsed) -> report(err, failure))
          .execute(args);
    } catch (OutOfMemoryError tooLarge) {
      return report(err, new BadInputException("the input does not fit in Java's heap"));
    }
  }

  private static int report(PrintWriter err, Exception failure) {
    String message = failure instanceof IOException io ? Inputs.explain(io) : failure.getMessage();
    err.println("handseal: " + String.valueOf(message).replaceAll("[\\p{Cc}\\p{Cf}]", "?"));
    return CANNOT_TELL;
  }
}
