package dev.handseal.web.fallback;

import dev.handseal.key.MlDsa;
import org.bouncycastle.crypto.params.MLDSAParameters;
import org.bouncycastle.crypto.params.MLDSAPrivateKeyParameters;
import org.bouncycastle.crypto.params.MLDSAPublicKeyParameters;
import org.jspecify.annotations.Nullable;
import org.teavm.interop.Export;

/**
 * ML-DSA as WebAssembly, for a browser whose WebCrypto lacks it. Only numbers cross its border, so
 * it needs none of TeaVM's JavaScript runtime, which a content security policy would bar.
 *
 * <p>The caller fills the buffers 0 (a key), 1 (a message) and 2 (a signature), calls {@link #run},
 * and reads any result from buffer 2.
 */
public final class MlDsaPart {
  private static final int PUBLIC_KEY = 0;
  private static final int SIGN = 1;

  private static final byte[][] BUFFERS = new byte[3][0];

  /** The last seed, and the key that took half a signature's time to expand from it. */
  private static byte[] lastSeed = new byte[0];

  private static @Nullable MLDSAPrivateKeyParameters lastKey;

  private MlDsaPart() {}

  /** TeaVM compiles what a program's {@code main} reaches, and its exports. */
  public static void main(String[] arguments) {}

  @Export(name = "size")
  public static void size(int buffer, int length) {
    BUFFERS[buffer] = new byte[length];
  }

  @Export(name = "put")
  public static void put(int buffer, int at, int value) {
    BUFFERS[buffer][at] = (byte) value;
  }

  @Export(name = "get")
  public static int get(int at) {
    return BUFFERS[2][at];
  }

  /** Returns the result's length, or for a verification 1 if it holds. */
  @Export(name = "run")
  public static int run(int operation, int level) {
    MLDSAParameters parameters = MlDsa.parameters(level == 87);
    if (operation != PUBLIC_KEY && operation != SIGN) {
      return MlDsa.verify(
              new MLDSAPublicKeyParameters(parameters, BUFFERS[0]), BUFFERS[1], BUFFERS[2])
          ? 1
          : 0;
    }
    MLDSAPrivateKeyParameters key = lastKey;
    if (key == null
        || !key.getParameters().equals(parameters)
        || !org.bouncycastle.util.Arrays.constantTimeAreEqual(lastSeed, BUFFERS[0])) {
      key = new MLDSAPrivateKeyParameters(parameters, BUFFERS[0]);
      lastKey = key;
      lastSeed = BUFFERS[0];
    }
    BUFFERS[2] = operation == SIGN ? MlDsa.sign(key, BUFFERS[1]) : key.getPublicKey();
    return BUFFERS[2].length;
  }
}
