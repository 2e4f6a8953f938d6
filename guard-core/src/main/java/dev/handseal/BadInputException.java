package dev.handseal;

/** An argument or document that Handseal refuses. The message names the cause. */
public final class BadInputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  /** Throws one with this message, unless the condition holds. */
  public static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(otherwise);
    }
  }
}
