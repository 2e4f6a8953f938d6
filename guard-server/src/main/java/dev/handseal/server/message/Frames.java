package dev.handseal.server.message;

import dev.handseal.BadInputException;
import dev.handseal.envelope.Body;
import dev.handseal.envelope.Message;
import dev.handseal.envelope.RefusedMessage;
import dev.handseal.jvm.Inbox;
import dev.handseal.jvm.Outbox;
import java.time.Duration;

/**
 * One WebSocket connection to one peer, with any library: an envelope in each text frame, numbered
 * from 1. After a refusal, close the connection.
 */
public final class Frames {
  private final Outbox outbox;
  private final Inbox inbox;
  private final String peer;
  private long sent;
  private long received;

  public Frames(Outbox outbox, Inbox inbox, String peer) {
    this.outbox = outbox.defaultTtl(Duration.ofSeconds(30));
    this.inbox = inbox;
    this.peer = peer;
  }

  /** Returns the next frame's text. Send frames in the order in which they were made. */
  public synchronized String wrap(String payload) {
    String frame = outbox.sign(peer, new Body("TASK", payload, null, "" + (sent + 1)));
    sent++;
    return frame;
  }

  /** Returns the next frame's payload, or throws {@link RefusedMessage}. */
  public synchronized String open(String frame) {
    Message message =
        inbox.open(
            frame,
            each -> {
              if (!each.sender().equals(peer)
                  || !("" + (received + 1)).equals(each.body().correlationId())) {
                throw new BadInputException("it is not the peer's frame " + (received + 1));
              }
            });
    received++;
    return message.content();
  }
}
