package dev.handseal.web.substitute;

import org.jspecify.annotations.Nullable;

/** What a digest is for, which only the constraints that a page does not set would ask. */
public final class WebCryptoServicePurpose {
  public static final @Nullable WebCryptoServicePurpose ANY = null;

  private WebCryptoServicePurpose() {}
}
