package dev.handseal.glyph.client;

import dev.handseal.card.Card;
import dev.handseal.json.Members;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Ranks tools by the words that they share with an intent. A rare word, or one in a name, counts
 * more.
 */
public final class Resolver {
  private static final Pattern WORD =
      Pattern.compile("\\p{IsIdeographic}|[\\p{L}\\p{M}\\p{N}&&\\P{IsIdeographic}]+");
  private static final Pattern HUMP = Pattern.compile("(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})");
  private static final Pattern ENDING =
      Pattern.compile("(?<=\\p{L}{3})(ies|ied|ing|ed|es|(?<!s)s|e|y)$");
  private static final Set<String> EMPTY_WORDS =
      Set.of("a an and for from i in is it me my of on or please the to with".split(" ", -1));

  /** A tool, and how well it fits. Only the order of the scores has a meaning. */
  public record Match(Card card, double score) {}

  private final List<Card> cards;

  /** By word, and then by a card's place, the word's weight in that card. */
  private final Map<String, Map<Integer, Integer>> index = new HashMap<>();

  public Resolver(List<Card> cards) {
    this.cards = List.copyOf(cards);
    for (int i = 0; i < cards.size(); i++) {
      Card card = cards.get(i);
      add(i, card.name(), 3);
      add(i, String.join(" ", new Members("the card", card.json()).texts("tags")), 2);
      add(i, card.intent(), 1);
    }
  }

  private void add(int place, String text, int weight) {
    for (String word : words(text)) {
      index.computeIfAbsent(word, first -> new HashMap<>()).merge(place, weight, Integer::sum);
    }
  }

  /** Returns the tools that share a word with the intent, the best first. */
  public List<Match> resolve(String intent, int limit) {
    double[] scores = new double[cards.size()];
    for (String word : words(intent)) {
      Map<Integer, Integer> users = index.getOrDefault(word, Map.of());
      users.forEach(
          (place, weight) ->
              scores[place] +=
                  Math.log1p(weight) * Math.log1p((double) cards.size() / users.size()));
    }
    return IntStream.range(0, scores.length)
        .filter(place -> scores[place] > 0)
        .mapToObj(place -> new Match(cards.get(place), scores[place]))
        .sorted(Comparator.comparingDouble(Match::score).reversed())
        .limit(limit)
        .toList();
  }

  private static Set<String> words(String text) {
    return WORD.matcher(HUMP.matcher(text).replaceAll(" ").toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .filter(word -> !EMPTY_WORDS.contains(word))
        .map(word -> ENDING.matcher(word).replaceFirst(""))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
