package dev.handseal.schema;

import static dev.handseal.testing.Fixtures.assertContains;
import static dev.handseal.testing.Fixtures.assertRefuses;
import static dev.handseal.testing.Fixtures.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.jvm.JvmHost;
import dev.handseal.testing.SchemaSuite;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
  private static Schema schema(String text) {
    return new Schema(json(text), JvmHost.DEFAULT, true);
  }

  private static Schema pattern(String source) {
    return new Schema(JsonObject.builder().text("pattern", source).build(), JvmHost.DEFAULT, true);
  }

  @Test
  void thePublicSuitePassesOrIsRefusedWhole() {
    int judged = 0;
    for (JsonObject group : SchemaSuite.groups()) {
      if (SchemaSuite.isUnsupported(group)) {
        assertRefuses("", () -> new Schema(group.get("schema"), JvmHost.DEFAULT, true));
        continue;
      }
      Schema schema = new Schema(group.get("schema"), JvmHost.DEFAULT, true);
      for (JsonValue each : ((JsonArray) group.get("tests")).items()) {
        JsonObject test = (JsonObject) each;
        assertEquals(
            JsonLiteral.isTrue(test.get("valid")),
            schema.problem(test.get("data")) == null,
            group.text("description") + ": " + test);
        judged++;
      }
    }
    assertTrue(judged > 800, "judged " + judged);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'$ref':'#/definitions/a','definitions':{'a':{'type':'string'}}}|'a'|1",
        "{'items':[{'type':'string'}],'additionalItems':false}|['a']|['a','b']",
        "{'items':{'type':'string'},'additionalItems':false}|['a','b']|[1]",
        "{'dependencies':{'a':['b']}}|{'a':1,'b':1}|{'a':1}",
        "{'dependencies':{'a':{'required':['b']}}}|{'b':1}|{'a':1}",
        "{'minimum':0,'exclusiveMinimum':true}|1|0",
        "{'type':'string','nullable':true}|null|1",
        "{'type':'string','format':'email','x-note':{'type':7}}|'no address'|1",
        "{'properties':{'a':{'$id':'A','type':'string'}}}|{'a':''}|{'a':1}",
        "{'$ref':'#/$defs/%C3%A9%E2%82%AC','$defs':{'é€':{'type':'null'}}}|null|1",
        "{'multipleOf':0.01}|19.99|19.999"
      })
  void whatGeneratorsEmitIsJudged(String schema, String valid, String invalid) {
    assertNull(schema(schema).problem(json(valid)));
    assertNotNull(schema(schema).problem(json(invalid)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'$ref':'#'}",
        "{'allOf':[{'$ref':'#/$defs/a'}],'$defs':{'a':{'not':{'$ref':'#'}}}}",
        "{'$ref':'#/nowhere'}",
        "{'type':'text'}",
        "{'required':true}",
        "{'minimum':'1'}",
        "{'multipleOf':0}",
        "{'pattern':'('}",
        "{'pattern':'(?i)a'}",
        "{'properties':[]}",
        "{'anyOf':{}}",
        "{'items':{'$dynamicRef':'#a'}}",
        "7",
        "{'items':{'$id':'other','$ref':'#/$defs/a'},'$defs':{'a':{}}}"
      })
  void aSchemaThatCannotBeJudgedIsRefused(String text) {
    assertRefuses("", () -> schema(text));
  }

  @Test
  void aProblemNamesItsPathAndKeyword() {
    assertEquals(
        "input[\"rows\"][1] fails type: \"string\"",
        schema("{'properties':{'rows':{'items':{'type':'string'}}}}")
            .problem(json("{'rows':['a',2]}")));
  }

  @Test
  void referencesThatDoubleTheWorkRunOutOfBudgetEvenUnderNot() {
    String levels =
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    "'d%d':{'allOf':[{'$ref':'#/$defs/d%d'},{'$ref':'#/$defs/d%d'}]}"
                        .formatted(i, i + 1, i + 1))
            .collect(Collectors.joining(","));
    assertContains(
        "step budget",
        schema("{'not':{'$ref':'#/$defs/d0'},'$defs':{" + levels + ",'d60':{}}}")
            .problem(json("1")));
  }

  @Test
  void patternsThatBacktrackRunOutOfBudget() {
    assertContains(
        "step budget", pattern("^(.*a){25}$").problem(new JsonString("a".repeat(60) + "!")));
    assertContains("step budget", pattern("(|)".repeat(60) + "[]").problem(new JsonString("")));
    assertContains("step budget", pattern("^(a|b)*$").problem(new JsonString("a".repeat(900_000))));
  }

  @Test
  void patternsMeanWhatTheyMeanInEcmaScript() {
    assertNotNull(pattern("^a$").problem(new JsonString("a\n")));
    assertNull(pattern("^\\s.[^]$").problem(new JsonString("\u00a0\u0085\n")));
    assertNull(pattern("^[a&&b[]+$").problem(new JsonString("a&[")));
    assertNull(pattern("^\\u{1F600}\\p{Lu}\\p{L}+\\-$").problem(new JsonString("😀Éé-")));
    assertNull(pattern("\\bb").problem(new JsonString("éb")));
    assertNotNull(pattern("[]").problem(new JsonString("a")));
  }

  @Test
  void anIgnoredPatternFailsNoInputAndNeedNotCompile() {
    assertRefuses(
        "does not compile",
        () -> new Schema(json("{'not':{'pattern':'('}}"), JvmHost.DEFAULT, false));
    JsonValue branches = json("{'oneOf':[{'pattern':'^a'},{'pattern':'^b'}]}");
    assertNull(new Schema(branches, JvmHost.DEFAULT, false).problem(json("'a'")));
    assertNull(new Schema(json("{'pattern':'^a'}"), JvmHost.DEFAULT, false).problem(json("'b'")));
    assertNotNull(
        new Schema(json("{'pattern':'(','maxLength':0}"), JvmHost.DEFAULT, false)
            .problem(json("'b'")));
  }
}
