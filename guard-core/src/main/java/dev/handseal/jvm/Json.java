package dev.handseal.jvm;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import dev.handseal.BadInputException;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves between JSON text, Handseal's JSON values, and maps, lists, records and beans. */
public final class Json {
  private static final JSON BINDER =
      JSON.builder(
              JsonReader.FACTORY.rebuild().disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS).build())
          .enable(JSON.Feature.WRITE_NULL_PROPERTIES)
          .enable(JSON.Feature.FAIL_ON_UNKNOWN_TYPE_WRITE)
          .register(new NestedValues())
          .build();

  /** Jackson may spell a value this many times as long as its canonical text: 1.0 for 1. */
  private static final int ROOM = 3;

  private Json() {}

  /** Parses JSON text. A duplicate key or a lone surrogate is refused. */
  public static JsonValue parse(String text) {
    return parse(text, JsonLimits.document());
  }

  /**
   * Parses JSON text, and also refuses a number that a double cannot hold as it is written. For
   * input that is checked here and then passed on to code that may read it more exactly.
   */
  public static JsonValue parseExactly(String text, JsonLimits limits) {
    JsonValue value = parse(text, limits);
    try (JsonParser parser = parser(text, limits)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isNumeric()
            && (parser.getTextLength() > 15 || token == JsonToken.VALUE_NUMBER_FLOAT)
            && parser
                    .getDecimalValue()
                    .compareTo(new BigDecimal(NumberText.print(parser.getDoubleValue())))
                != 0) {
          throw new BadInputException(
              "the number "
                  + JsonString.quote(parser.getText())
                  + " would be rounded; send it as a string");
        }
      }
    } catch (IOException | NumberFormatException outOfRange) {
      throw new BadInputException("a number has an exponent that is out of range");
    }
    return value;
  }

  static JsonValue parse(String text, JsonLimits limits) {
    try (JsonParser parser = parser(text, limits)) {
      return JsonReader.whole(parser, limits);
    } catch (JsonProcessingException malformed) {
      throw JsonReader.malformed(malformed);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** A file that is read into a string keeps its byte-order mark. */
  private static JsonParser parser(String text, JsonLimits limits) throws IOException {
    return JsonReader.within(limits)
        .createParser(text.startsWith("\uFEFF") ? text.substring(1) : text);
  }

  /** Reads JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and closes it. */
  public static JsonValue read(InputStream in, JsonLimits limits) throws IOException {
    try (JsonParser parser = JsonReader.within(limits).createParser(in)) {
      return JsonReader.whole(parser, limits);
    } catch (JsonProcessingException malformed) {
      throw JsonReader.malformed(malformed);
    }
  }

  /** Returns the JSON form of a map, collection, record, bean, string, number or boolean. */
  public static JsonValue of(@Nullable Object value) {
    return of(value, JsonLimits.document());
  }

  static JsonValue of(@Nullable Object value, JsonLimits limits) {
    if (value == null) {
      return JsonLiteral.NULL;
    }
    if (value instanceof JsonValue json) {
      return json;
    }
    return parse(text(value, limits.afresh()), limits);
  }

  /** Returns the value's JSON text, with every digit of its numbers. */
  public static String text(Object value) {
    return text(value, JsonLimits.document());
  }

  private static String text(Object value, JsonLimits limits) {
    StringWriter out =
        new StringWriter() {
          @Override
          public void write(char[] text, int offset, int length) {
            limits.count(length / ROOM);
            super.write(text, offset, length);
          }
        };
    try {
      BINDER.write(value, out);
      return out.toString();
    } catch (IOException | StackOverflowError notJson) {
      throw new BadInputException(
          "a " + value.getClass().getSimpleName() + " has no JSON form, or is nested too deep");
    }
  }

  /** Returns the value as a record or bean, or with {@code Map.class} as maps and lists. */
  public static <T> T bind(JsonValue value, Class<T> type) {
    try {
      return type.equals(Map.class)
          ? type.cast(BINDER.mapFrom(value.toString()))
          : BINDER.beanFrom(type, value.toString());
    } catch (IOException mismatch) {
      throw new BadInputException("the JSON does not fit " + type.getSimpleName());
    }
  }

  /** Returns indented text with a final newline, for a file that people will read. */
  public static String pretty(JsonValue value) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    StringWriter out = new StringWriter();
    try (JsonParser parser = parser(value.toString(), JsonLimits.document());
        JsonGenerator generator =
            JsonReader.FACTORY.createGenerator(out).setPrettyPrinter(printer)) {
      while (parser.nextToken() != null) {
        generator.copyCurrentEventExact(parser);
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return out + "\n";
  }

  /** Lets a {@link JsonValue} stand inside a map or a record. */
  private static final class NestedValues extends JacksonJrExtension implements ValueWriter {
    @Override
    protected void register(ExtensionContext context) {
      context.insertProvider(
          new ReaderWriterProvider() {
            @Override
            public @Nullable ValueWriter findValueWriter(JSONWriter writer, Class<?> type) {
              return JsonValue.class.isAssignableFrom(type) ? NestedValues.this : null;
            }
          });
    }

    @Override
    public void writeValue(JSONWriter writer, JsonGenerator out, Object value) throws IOException {
      out.writeRawValue(value.toString());
    }

    @Override
    public Class<?> valueType() {
      return JsonValue.class;
    }
  }
}
