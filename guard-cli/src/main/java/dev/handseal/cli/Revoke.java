package dev.handseal.cli;

import dev.handseal.json.JsonString;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "revoke", description = "Withdraws a tool's approval.")
@SuppressWarnings("NullAway.Init")
final class Revoke implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PinOption pins;

  @Parameters(paramLabel = "TOOL", description = "The pinned tool's name.")
  String tool;

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why. It is kept with the pin.")
  @Nullable String reason;

  @Override
  public Integer call() throws IOException {
    pins.file().change(known -> known.revoke(tool, reason, KeyFiles.now()));
    spec.commandLine().getOut().println("Revoked " + JsonString.quote(tool) + " in " + pins.path());
    return Handseal.HOLDS;
  }
}
