package dev.handseal.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.SYNC;

import dev.handseal.BadInputException;
import dev.handseal.jvm.KeyPair;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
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

  @Override
  public Integer call() throws IOException {
    Path file = Files.createDirectories(folder).resolve("origin.key");
    try {
      // Private from the moment that it exists, where the file system has modes.
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } else {
        Files.createFile(file);
      }
    } catch (FileAlreadyExistsException taken) {
      throw new BadInputException(
          file + " already exists, and is never overwritten. For a new key, choose another --out");
    }
    KeyPair key = KeyPair.generate();
    Files.writeString(file, key.privateKey() + "\n", US_ASCII, SYNC);
    spec.commandLine().getErr().println("Wrote " + file + ". Its public key:");
    spec.commandLine().getOut().println(key.publicKey());
    return Handseal.HOLDS;
  }
}
