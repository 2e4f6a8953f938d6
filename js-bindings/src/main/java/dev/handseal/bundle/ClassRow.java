package dev.handseal.bundle;

import com.google.javascript.rhino.Node;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** One class's cells in the flat table that TeaVM passes to {@code $rt_metadata}. */
record ClassRow(List<Node> cells) {
  /** Reads the class, its name (with its package, if it is named), and six cells more. */
  static ClassRow read(Iterator<Node> table) {
    List<Node> cells = new ArrayList<>(List.of(table.next(), table.next()));
    for (int left = cells.get(1).isNumber() ? 6 : 7; left > 0; left--) {
      cells.add(table.next());
    }
    ClassRow row = new ClassRow(cells);
    Syntax.require(
        cells.get(0).isName() && row.interfaces().isArrayLit(), "a row of TeaVM's class table");
    return row;
  }

  /** Returns the cells that the lean {@code $rt_metadata} takes. The rest are for reflection. */
  List<Node> leanCells() {
    return List.of(cells.get(0), cells.get(cells.size() - 6), interfaces(), methods());
  }

  String name() {
    return cells.get(0).getString();
  }

  /** Returns the superclass's name, which is empty for {@code Object}. */
  String parent() {
    Node parent = cells.get(cells.size() - 6);
    return parent.isName() ? parent.getString() : "";
  }

  Node interfaces() {
    return cells.get(cells.size() - 5);
  }

  /** Returns the array of virtual methods, each name before its function, or the number 0. */
  Node methods() {
    return cells.get(cells.size() - 1);
  }
}
