package dev.handseal.web.substitute;

import org.bouncycastle.crypto.CryptoServiceProperties;

/** Bouncy Castle's registry of constraints on algorithms. A page sets none. */
public final class WebCryptoServicesRegistrar {
  private WebCryptoServicesRegistrar() {}

  public static void checkConstraints(CryptoServiceProperties service) {}
}
