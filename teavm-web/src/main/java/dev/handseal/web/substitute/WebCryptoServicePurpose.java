package dev.handseal.web.substitute;

import org.jspecify.annotations.Nullable;

/** What a digest is for, which only the constraints that a page does not set would ask. */
public final class WebCryptoServicePurpose {
  public static final @Nullable WebCryptoServicePurpose ANY = null;
  public static final @Nullable WebCryptoServicePurpose INTERNAL = null;
  public static final @Nullable WebCryptoServicePurpose SIGNING = null;
  public static final @Nullable WebCryptoServicePurpose VERIFYING = null;

  public static final @Nullable WebCryptoServicePurpose ENCRYPTION = null;
  public static final @Nullable WebCryptoServicePurpose DECRYPTION = null;

  private WebCryptoServicePurpose() {}
}
