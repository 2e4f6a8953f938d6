package dev.handseal.jvm;

import dev.handseal.port.Budget;
import dev.handseal.port.Patterns;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * An ECMAScript pattern on {@code java.util.regex}, which pays for each character that it reads.
 */
final class EcmaPattern implements Patterns.Pattern {
  private static final String SPACE = "\\t-\\r\\p{Zs}\\x{2028}\\x{2029}\\x{FEFF}";
  private static final String BOUNDARY = "(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w)";

  /** The escapes that mean the same in both dialects. */
  private static final String SHARED_ESCAPES = "dDwWfnrtckx123456789";

  /**
   * Stands before the end of every group. Groups that match nothing can backtrack without reading a
   * character; this empty lookahead asks for the text's length, so those steps count too.
   */
  private static final String TOLL = "(?=)";

  private final Pattern pattern;

  private EcmaPattern(Pattern pattern) {
    this.pattern = pattern;
  }

  static @Nullable EcmaPattern compile(String source) {
    try {
      return new EcmaPattern(Pattern.compile(translate(source)));
    } catch (PatternSyntaxException | IndexOutOfBoundsException notEcmaScript) {
      return null;
    }
  }

  @Override
  public boolean find(String text, Budget budget) {
    try {
      return pattern.matcher(new Metered(text, budget)).useTransparentBounds(true).find();
    } catch (StackOverflowError tooDeep) {
      throw Budget.exhausted();
    }
  }

  private static String translate(String source) {
    StringBuilder out = new StringBuilder();
    boolean inClass = false;
    boolean afterQuantifier = false;
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      boolean wasQuantifier = afterQuantifier;
      afterQuantifier = !inClass && "*+?}".indexOf(c) >= 0;
      if (c == '\\') {
        i = escape(source, i + 1, inClass, out);
      } else if (inClass) {
        inClass = c != ']';
        out.append(c == '[' || c == '&' ? "\\" : "").append(c);
      } else if (source.startsWith("[]", i) || source.startsWith("[^]", i)) {
        out.append(source.charAt(i + 1) == ']' ? "(?!)" : "[\\s\\S]");
        i = source.indexOf(']', i);
      } else if ((c == '+' && wasQuantifier)
          || (source.startsWith("(?", i) && ":=!<".indexOf(source.charAt(i + 2)) < 0)) {
        throw new PatternSyntaxException("only Java has this construct", source, i);
      } else {
        inClass = c == '[';
        out.append(
            switch (c) {
              case '$' -> "\\z";
              case '.' -> "[^\\n\\r\\x{2028}\\x{2029}]";
              case '|', ')' -> TOLL + c;
              default -> String.valueOf(c);
            });
      }
    }
    return out.toString();
  }

  /** Translates the escape whose letter stands at {@code at}, and returns where it ends. */
  private static int escape(String source, int at, boolean inClass, StringBuilder out) {
    char letter = source.charAt(at);
    if ("pPu".indexOf(letter) >= 0 && source.startsWith("{", at + 1)) {
      int end = source.indexOf('}', at);
      String name = source.substring(at + 2, end);
      out.append(letter == 'u' ? "\\x{" + name : "\\" + letter + "{" + property(name)).append('}');
      return end;
    }
    out.append(
        switch (letter) {
          case 's' -> "[" + SPACE + "]";
          case 'S' -> "[^" + SPACE + "]";
          case 'b' -> inClass ? "\\x08" : "(?:" + BOUNDARY + ")";
          case 'B' -> "(?!" + BOUNDARY + ")";
          case 'v' -> "\\x0B";
          case '0' -> "\\x00";
          default -> {
            if (Character.isLetter(letter) && letter != 'u' && SHARED_ESCAPES.indexOf(letter) < 0) {
              throw new PatternSyntaxException("the dialects differ on this escape", source, at);
            }
            yield "\\" + letter;
          }
        });
    return at;
  }

  private static String property(String name) {
    return switch (name) {
      case "Number" -> "N";
      case "Decimal_Number" -> "Nd";
      case "Uppercase_Letter" -> "Lu";
      case "Lowercase_Letter" -> "Ll";
      case "Mark" -> "M";
      case "Symbol" -> "S";
      case "ASCII" -> name;
      default -> name.contains("=") ? name : "Is" + name;
    };
  }

  /** The text, charging the budget whenever the engine looks at it. */
  private record Metered(String text, Budget budget) implements CharSequence {
    @Override
    public char charAt(int index) {
      budget.spend(1);
      return text.charAt(index);
    }

    @Override
    public int length() {
      budget.spend(1);
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
