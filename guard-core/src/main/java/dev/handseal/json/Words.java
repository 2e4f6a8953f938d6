package dev.handseal.json;

/** A fixed set of names as one string with spaces between, which costs a bundle least. */
public final class Words {
  private Words() {}

  public static boolean has(String words, String word) {
    return word.indexOf(' ') < 0 && (" " + words + " ").indexOf(" " + word + " ") >= 0;
  }
}
