package dev.handseal.web.tag;

import dev.handseal.port.Host;
import dev.handseal.web.js.Value;
import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.JSObject;

/**
 * The values in a form that are the visitor's own, to which a refusal returns it.
 *
 * <p>An agent's fill fires the same events as typing does. What tells them apart is that its call
 * is announced within the same task, so each change is judged once its task is over.
 */
final class VisitorValues {
  private final Host host;
  private final JSObject form;
  private FormState own;
  private List<Value> changed = new ArrayList<>();

  /** Whether an agent's values are in the form. */
  private boolean filled;

  private boolean restoring;

  /** Starts from the markup's values if an agent has already been at the form. */
  VisitorValues(Host host, JSObject form, boolean filled) {
    this.host = host;
    this.form = form;
    this.filled = filled;
    this.own = new FormState(form, filled);
  }

  boolean isFilled() {
    return filled;
  }

  boolean isRestoring() {
    return restoring;
  }

  void onChange(JSObject control) {
    if (restoring) {
      return;
    }
    if (changed.isEmpty()) {
      if (!filled) {
        // Scripts change values without an event, so the other controls are read once more.
        own = new FormState(form, false).keeping(control, own);
      }
      host.pause(0).always(this::keepChanges);
    }
    changed.add(new Value(control));
  }

  /** Says that this task's changes were an agent's. */
  void onAgent() {
    filled = true;
    changed = new ArrayList<>();
  }

  void onReset() {
    own = new FormState(form, true);
    readLater();
  }

  /** Reads the form again once the app has dealt with a reset or a submit. */
  void readLater() {
    host.pause(0).always(this::keepChanges);
  }

  private void keepChanges() {
    FormState now = new FormState(form, false);
    for (Value control : changed) {
      own.keeping(control.js, now);
    }
    own = filled ? own : now;
    changed = new ArrayList<>();
  }

  void restore() {
    restoring = true;
    own.restore();
    restoring = false;
    accept();
  }

  /** Takes what is in the form for the visitor's own. */
  void accept() {
    filled = false;
    own = new FormState(form, false);
  }
}
