package dev.handseal.json;

import dev.handseal.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named values. It remembers the order in which they were given, and sorts only to be hashed. */
public final class JsonObject extends JsonValue {
  private static final class Member {
    final String name;
    final JsonValue value;
    final boolean plain;

    Member(String name, JsonValue value) {
      this.name = name;
      this.value = value;
      this.plain = JsonString.isPlain(name);
    }

    void write(StringBuilder out, boolean afterAnother, boolean sorted) {
      out.append(afterAnother ? ",\"" : "\"")
          .append(plain ? name : JsonString.escape(name))
          .append("\":");
      value.write(out, sorted);
    }
  }

  private final Member[] given;
  private final Member[] sorted;
  private final int depth;

  private JsonObject(Member[] members, boolean knownSorted) {
    int deepest = 0;
    for (Member member : members) {
      deepest = Math.max(deepest, member.value.depth());
    }
    given = members;
    depth = around(deepest);
    sorted = knownSorted || firstOutOfOrder(members) == null ? members : sort(members);
  }

  private static Member[] sort(Member[] members) {
    Member[] copy = members.clone();
    Arrays.sort(copy, (a, b) -> a.name.compareTo(b.name));
    String repeated = firstOutOfOrder(copy);
    if (repeated != null) {
      throw new BadInputException("JSON text has the duplicate key " + JsonString.quote(repeated));
    }
    return copy;
  }

  private static @Nullable String firstOutOfOrder(Member[] members) {
    for (int i = 1; i < members.length; i++) {
      if (members[i - 1].name.compareTo(members[i].name) >= 0) {
        return members[i].name;
      }
    }
    return null;
  }

  public static Builder builder() {
    return new Builder();
  }

  public static JsonObject empty() {
    return builder().build();
  }

  public int size() {
    return given.length;
  }

  /** Returns the name of the member at this place, in the order given. */
  public String name(int index) {
    return given[index].name;
  }

  /** Returns the value of the member at this place, in the order given. */
  public JsonValue value(int index) {
    return given[index].value;
  }

  /** Returns the member's value, or null if there is no such member. */
  public @Nullable JsonValue get(String name) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = name.compareTo(sorted[middle].name);
      if (order == 0) {
        return sorted[middle].value;
      }
      if (order < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return null;
  }

  public boolean has(String name) {
    return get(name) != null;
  }

  /** Returns the member's text, or null if it is missing or is not a string. */
  public @Nullable String text(String name) {
    return get(name) instanceof JsonString string ? string.value() : null;
  }

  /** Returns this object less the named member. */
  public JsonObject without(String name) {
    if (!has(name)) {
      return this;
    }
    Member[] kept = new Member[given.length - 1];
    int count = 0;
    for (Member member : given) {
      if (!member.name.equals(name)) {
        kept[count++] = member;
      }
    }
    return new JsonObject(kept, given == sorted);
  }

  /** Returns this object with the member set, and placed after the last name that sorts earlier. */
  public JsonObject with(String name, JsonValue value) {
    Member[] others = without(name).given;
    Member[] members = new Member[others.length + 1];
    int place = others.length;
    for (; place > 0 && name.compareTo(others[place - 1].name) < 0; place--) {
      members[place] = others[place - 1];
    }
    members[place] = new Member(name, value);
    while (place-- > 0) {
      members[place] = others[place];
    }
    return new JsonObject(members, given == sorted);
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  void write(StringBuilder out, boolean inCanonicalOrder) {
    Member[] members = inCanonicalOrder ? sorted : given;
    out.append("{");
    for (int i = 0; i < members.length; i++) {
      members[i].write(out, i > 0, inCanonicalOrder);
    }
    out.append("}");
  }

  /** Collects members. A null value leaves its member out. */
  public static final class Builder {
    private final List<Member> members = new ArrayList<>();

    private Builder() {}

    public Builder put(String name, @Nullable JsonValue value) {
      if (value != null) {
        members.add(new Member(name, value));
      }
      return this;
    }

    public Builder text(String name, @Nullable String value) {
      return put(name, value == null ? null : new JsonString(value));
    }

    public Builder whole(String name, double value) {
      return put(name, JsonNumber.whole(value));
    }

    public Builder flag(String name, boolean value) {
      return put(name, JsonLiteral.of(value));
    }

    /** Puts JSON's {@code null} where the value is absent. */
    public Builder orNull(String name, @Nullable JsonValue value) {
      return put(name, value == null ? JsonLiteral.NULL : value);
    }

    public Builder list(String name, List<? extends JsonValue> values) {
      return put(name, new JsonArray(values));
    }

    /** Returns the object, or refuses a name that was put twice. */
    public JsonObject build() {
      Member[] array = new Member[members.size()];
      for (int i = 0; i < array.length; i++) {
        array[i] = members.get(i);
      }
      return new JsonObject(array, false);
    }
  }
}
