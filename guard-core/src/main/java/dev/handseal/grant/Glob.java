package dev.handseal.grant;

/**
 * 7h3's globs: {@code **} is any run within one line, {@code *} any run without a slash, and {@code
 * ?} one UTF-16 unit that is no slash. All else is literal.
 */
final class Glob {
  private Glob() {}

  /** Matches the whole text, in time proportional to the product of the two lengths. */
  static boolean matches(String glob, String text) {
    int start = 0;
    for (; start < glob.length() && "*?".indexOf(glob.charAt(start)) < 0; start++) {
      if (start == text.length() || glob.charAt(start) != text.charAt(start)) {
        return false;
      }
    }
    // reached[i]: the glob so far can match the text up to start + i.
    boolean[] reached = new boolean[text.length() - start + 1];
    reached[0] = true;
    for (int at = start; at < glob.length(); at++) {
      char symbol = glob.charAt(at);
      if (symbol == '*') {
        boolean deep = glob.startsWith("**", at);
        at += deep ? 1 : 0;
        for (int i = 1; i < reached.length; i++) {
          char c = text.charAt(start + i - 1);
          reached[i] |= reached[i - 1] && (deep ? !endsLine(c) : c != '/');
        }
      } else {
        for (int i = reached.length - 1; i > 0; i--) {
          char c = text.charAt(start + i - 1);
          reached[i] = reached[i - 1] && (symbol == '?' ? c != '/' : c == symbol);
        }
        reached[0] = false;
      }
    }
    return reached[reached.length - 1];
  }

  private static boolean endsLine(char c) {
    return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
  }
}
