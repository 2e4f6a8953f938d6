package dev.handseal.bundle;

import com.google.javascript.jscomp.NodeUtil;
import com.google.javascript.rhino.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Drops the null checks that cannot fail. */
final class NullChecks {
  private static final String CHECK = "$rt_nullCheck";

  private final Program program;

  /** The compiled methods that are known to return no null. */
  private final Set<String> neverNull = new HashSet<>(Set.of(CHECK));

  private NullChecks(Program program) {
    this.program = program;
  }

  static void drop(Program program) {
    NullChecks checks = new NullChecks(program);
    while (checks.learn()) {
      // Each method that is found may show another.
    }
    program
        .find(checks::isNeedless)
        .forEach(check -> check.replaceWith(check.getLastChild().detach()));
  }

  private boolean learn() {
    Set<String> reassigned = program.reassigned();
    boolean found = false;
    for (Map.Entry<String, Node> declaration : program.declarations.entrySet()) {
      String name = declaration.getKey();
      Node method = declaration.getValue().getFirstFirstChild();
      if (isCompiled(name, method) && !neverNull.contains(name) && !reassigned.contains(name)) {
        List<Node> returns = Syntax.find(method, Node::isReturn);
        if (!returns.isEmpty()
            && returns.stream()
                .allMatch(end -> end.hasChildren() && isNeverNull(end.getFirstChild()))) {
          found |= neverNull.add(name);
        }
      }
    }
    return found;
  }

  /** Hand-written code is left alone: only TeaVM's assigns every variable before it reads it. */
  private static boolean isCompiled(String name, @Nullable Node value) {
    return value != null
        && value.isArrowFunction()
        && name.startsWith("dh")
        && !name.contains("$js_body$");
  }

  /** Reading a member of null throws by itself. */
  private boolean isNeedless(Node node) {
    return Syntax.isCallTo(node, CHECK)
        && (node.getParent().isGetProp() || isNeverNull(node.getLastChild()));
  }

  private boolean isNeverNull(Node value) {
    return value.isName() ? holdsNoNull(value) : isFresh(value);
  }

  private boolean isFresh(Node value) {
    String called =
        value.isCall() && value.getFirstChild().isName() ? value.getFirstChild().getString() : "";
    return value.isNew()
        || Syntax.isLiteral(value)
        || neverNull.contains(called)
        || called.startsWith("jl_StringBuilder_append");
  }

  /** Holds for a local variable that is given nothing but such values, and for the receiver. */
  private boolean holdsNoNull(Node use) {
    String name = use.getString();
    Node method = NodeUtil.getEnclosingFunction(use);
    if (method == null) {
      return false;
    }
    List<Node> mentions = Syntax.find(method, node -> node.matchesName(name));
    boolean local =
        mentions.stream()
            .anyMatch(node -> NodeUtil.isNameDeclaration(node.getParent()) && !node.hasChildren());
    return (local || name.equals("$this"))
        && mentions.stream()
            .filter(node -> node.getParent().isAssign() && node.isFirstChildOf(node.getParent()))
            .allMatch(node -> isFresh(node.getNext()));
  }
}
