package dev.handseal.cli;

import dev.handseal.BadInputException;
import dev.handseal.glyph.client.PinFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names the pin file. */
final class PinOption {
  @Option(
      names = "--pins",
      paramLabel = "FILE",
      description = "The pin file. Default: ~/.glyph/pins.json.")
  @Nullable Path given;

  Path path() {
    return given == null ? PinFile.standard() : given;
  }

  PinFile file() {
    if (Files.isDirectory(path())) {
      throw new BadInputException(path() + " is a folder, not a pin file");
    }
    return new PinFile(path());
  }
}
