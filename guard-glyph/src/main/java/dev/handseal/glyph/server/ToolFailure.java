package dev.handseal.glyph.server;

/**
 * A failure that the caller may be told of. Of any other that a handler throws, they learn nothing.
 */
public final class ToolFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;

  /** Takes the code of one of the card's failure modes. */
  public ToolFailure(String code, String message) {
    super(message);
    this.code = code;
  }

  public String code() {
    return code;
  }
}
