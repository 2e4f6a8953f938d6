package dev.handseal;

/** An argument or document that Handseal refuses. The message names the cause. */
public final class BadInputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }
}
