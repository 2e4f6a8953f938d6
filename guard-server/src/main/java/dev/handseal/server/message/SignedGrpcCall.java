package dev.handseal.server.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.envelope.Body;
import dev.handseal.jvm.Outbox;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a call's headers back until its one request is known, and sends the bytes that it signed.
 */
final class SignedGrpcCall<Q, A> extends ClientCall<Q, A> {
  private static final MethodDescriptor.Marshaller<byte[]> BYTES =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(byte[] value) {
          return new ByteArrayInputStream(value);
        }

        @Override
        public byte[] parse(InputStream stream) {
          return GrpcMessages.bytes(stream);
        }
      };

  private final Outbox from;
  private final String recipient;
  private final MethodDescriptor<Q, A> method;
  private final ClientCall<byte[], A> call;
  private Metadata headers = new Metadata();
  private @Nullable Listener<A> unstarted;
  private int wanted;

  SignedGrpcCall(
      Outbox from,
      String recipient,
      MethodDescriptor<Q, A> method,
      CallOptions options,
      Channel next) {
    if (!method.getType().clientSendsOneMessage()) {
      throw Status.UNIMPLEMENTED
          .withDescription("a stream of requests cannot be signed")
          .asRuntimeException();
    }
    this.from = from;
    this.recipient = recipient;
    this.method = method;
    this.call =
        next.newCall(method.toBuilder(BYTES, method.getResponseMarshaller()).build(), options);
  }

  @Override
  public synchronized void start(Listener<A> listener, Metadata given) {
    unstarted = listener;
    headers = given;
  }

  @Override
  public synchronized void request(int answers) {
    if (unstarted == null) {
      call.request(answers);
    } else {
      wanted += answers;
    }
  }

  @Override
  public void sendMessage(Q request) {
    byte[] bytes = GrpcMessages.bytes(method.streamRequest(request));
    String envelope =
        from.sign(recipient, Body.task(GrpcMessages.content(method.getFullMethodName(), bytes)));
    headers.put(GrpcMessages.ENVELOPE, envelope.getBytes(UTF_8));
    begin();
    call.sendMessage(bytes);
  }

  @Override
  public void halfClose() {
    begin();
    call.halfClose();
  }

  @Override
  public void cancel(@Nullable String message, @Nullable Throwable cause) {
    begin();
    call.cancel(message, cause);
  }

  private synchronized void begin() {
    Listener<A> listener = unstarted;
    unstarted = null;
    if (listener != null) {
      call.start(listener, headers);
      call.request(wanted);
    }
  }
}
