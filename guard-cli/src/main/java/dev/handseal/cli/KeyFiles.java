package dev.handseal.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.handseal.BadInputException;
import dev.handseal.json.JsonValue;
import dev.handseal.jvm.JvmHost;
import dev.handseal.jvm.KeyPair;
import dev.handseal.jvm.WholeFile;
import dev.handseal.key.KeyRing;
import dev.handseal.manifest.KeysFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The files that hold an origin's keys: its private key, and the keys file that it publishes. */
final class KeyFiles {
  static final String NAME = KeysFile.PATH.substring(KeysFile.PATH.lastIndexOf('/') + 1);

  private KeyFiles() {}

  static KeyPair privateKey(Path file) {
    return Inputs.from(file, () -> KeyPair.fromPrivateKey(Inputs.keyText(file)));
  }

  /** Writes {@code origin.key} in a folder, and returns the file. */
  static Path create(Path folder, KeyPair key) throws IOException {
    Path file = Files.createDirectories(folder).resolve("origin.key");
    try {
      WholeFile.createPrivate(file);
    } catch (FileAlreadyExistsException taken) {
      throw new BadInputException(
          file + " already exists, and is never overwritten. For a new key, choose another --out");
    }
    return Files.writeString(file, key.privateKey() + "\n", US_ASCII, StandardOpenOption.SYNC);
  }

  /** Returns a site's keys file: the usual one, unless the site has only 7h3's other spelling. */
  static Path inSite(Path site) {
    return usualOrOther(site.resolve(KeysFile.PATH.substring(1)));
  }

  static Path usualOrOther(Path usual) {
    Path other = usual.resolveSibling(Path.of(KeysFile.OTHER_PATH).getFileName());
    return !Files.exists(usual) && Files.exists(other) ? other : usual;
  }

  /** Takes a keys file, or a site's folder. */
  static Path locate(Path given) {
    return Files.isDirectory(given) ? inSite(given) : given;
  }

  static KeyRing read(Path file) {
    JsonValue json = Inputs.json(file, KeysFile.limits());
    return Inputs.from(file, () -> new KeyRing(JvmHost.DEFAULT, json));
  }

  static KeyRing readOrStart(Path file) {
    return Files.exists(file) ? read(file) : KeyRing.empty(JvmHost.DEFAULT);
  }

  static double now() {
    return (double) System.currentTimeMillis();
  }

  /** Reads the keys file that lies beside a manifest, in a folder or on a site. */
  static JsonValue beside(String manifest) {
    if (!Inputs.isUrl(manifest)) {
      return Inputs.json(usualOrOther(Path.of(manifest).resolveSibling(NAME)), KeysFile.limits());
    }
    String usual = URI.create(manifest).resolve(NAME).toString();
    try {
      return Inputs.json(usual, KeysFile.limits());
    } catch (BadInputException absent) {
      try {
        return Inputs.json(usual.replaceFirst("\\.json$", ""), KeysFile.limits());
      } catch (BadInputException alsoAbsent) {
        throw absent;
      }
    }
  }
}
