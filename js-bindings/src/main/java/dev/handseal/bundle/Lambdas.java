package dev.handseal.bundle;

import com.google.javascript.rhino.IR;
import com.google.javascript.rhino.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Gives all the lambdas of one interface a single class, whose constructor takes the lambda's body.
 * {@code new Lambda17} becomes {@code new Lambda3(Lambda17_apply)}.
 */
final class Lambdas {
  private static final String WRAPPER = "$rt_wrapFunction";

  /** The first captured values have their places from the start, so most lambdas have one shape. */
  private static final String CONSTRUCTOR =
      "function(body) { this.$ = body; this.a = this.b = this.c = this.d = null; }";

  private Lambdas() {}

  static void merge(Program program) {
    Map<String, String> classByShape = new HashMap<>();
    Map<String, List<Node>> creations =
        program.find(node -> node.isNew() && node.getFirstChild().isName()).stream()
            .collect(Collectors.groupingBy(node -> node.getFirstChild().getString()));
    for (ClassRow row : List.copyOf(program.classes.values())) {
      Node methods = row.methods();
      if (!row.name().contains("$lambda$") || !methods.hasTwoChildren()) {
        continue;
      }
      Node wrapped = methods.getLastChild();
      String wrapper = wrapped.getFirstChild().getString();
      Syntax.require(wrapper.startsWith(WRAPPER), "a lambda's method to be wrapped");
      Node body = wrapped.getLastChild();
      String shape = Syntax.print(row.interfaces()) + Syntax.print(methods.getFirstChild());
      String shared = classByShape.computeIfAbsent(shape, first -> row.name());
      for (Node creation : creations.getOrDefault(row.name(), List.of())) {
        creation.getFirstChild().setString(shared);
        creation.addChildToBack(IR.name(body.getString()));
      }
      if (shared.equals(row.name())) {
        program.declare(shared, CONSTRUCTOR);
        wrapped.replaceWith(dispatcher(Integer.parseInt(wrapper.substring(WRAPPER.length()))));
      }
    }
  }

  private static Node dispatcher(int arity) {
    String parameters =
        IntStream.range(0, arity).mapToObj(i -> "p" + i).collect(Collectors.joining(", "));
    return Syntax.expression(
        "function("
            + parameters
            + ") { return this.$(this"
            + (arity == 0 ? "" : ", ")
            + parameters
            + "); }");
  }
}
