package dev.handseal.cli;

import dev.handseal.jvm.KeyPair;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "keygen", description = "Makes the origin's key, and prints its public half.")
@SuppressWarnings("NullAway.Init")
final class Keygen implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Where to write origin.key. Keep it off the site.")
  Path folder;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      defaultValue = "Ed25519",
      description = "Ed25519 (the default), ML-DSA-65 or ML-DSA-87.")
  String algorithm;

  @Override
  public Integer call() throws IOException {
    KeyPair key = KeyPair.generate(algorithm);
    spec.commandLine()
        .getErr()
        .println("Wrote " + KeyFiles.create(folder, key) + ". Its public key:");
    spec.commandLine().getOut().println(key.publicKey());
    return Handseal.HOLDS;
  }
}
