package dev.handseal.server.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.BadInputException;
import dev.handseal.envelope.Body;
import dev.handseal.envelope.Message;
import dev.handseal.envelope.RefusedMessage;
import dev.handseal.jvm.Inbox;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/**
 * Starts a service's handler only once its one request has come, and is the one that was signed.
 */
record GrpcCheck(Inbox inbox) implements ServerInterceptor {
  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    byte[] envelope = headers.get(GrpcMessages.ENVELOPE);
    if (envelope == null || !call.getMethodDescriptor().getType().clientSendsOneMessage()) {
      call.close(
          envelope == null
              ? Status.UNAUTHENTICATED.withDescription(RefusedMessage.MISSING)
              : Status.UNIMPLEMENTED.withDescription("a stream of requests cannot be signed"),
          new Metadata());
      return new ServerCall.Listener<>() {};
    }
    call.request(1);
    return new Waiting<>(inbox, new String(envelope, UTF_8), call, headers, next);
  }

  private static final class Waiting<Q, A> extends ForwardingServerCallListener<Q> {
    private final Inbox inbox;
    private final String envelope;
    private final ServerCall<Q, A> call;
    private final Metadata headers;
    private final ServerCallHandler<Q, A> next;
    private ServerCall.Listener<Q> handler = new ServerCall.Listener<>() {};
    private boolean heard;

    Waiting(
        Inbox inbox,
        String envelope,
        ServerCall<Q, A> call,
        Metadata headers,
        ServerCallHandler<Q, A> next) {
      this.inbox = inbox;
      this.envelope = envelope;
      this.call = call;
      this.headers = headers;
      this.next = next;
    }

    @Override
    protected ServerCall.Listener<Q> delegate() {
      return handler;
    }

    /** A second request is not signed, and is dropped. */
    @Override
    @SuppressWarnings("unchecked")
    public void onMessage(Q request) {
      if (heard) {
        return;
      }
      heard = true;
      byte[] bytes = GrpcMessages.bytes((InputStream) request);
      Body expected =
          Body.task(GrpcMessages.content(call.getMethodDescriptor().getFullMethodName(), bytes));
      Message message;
      try {
        message =
            inbox.open(
                envelope,
                signed -> {
                  if (!signed.body().equals(expected)) {
                    throw new BadInputException("it does not sign this method and request");
                  }
                });
      } catch (RefusedMessage refused) {
        call.close(
            status(refused.reason())
                .withDescription(refused.reason() + ": " + refused.getMessage()),
            new Metadata());
        return;
      }
      handler =
          Contexts.interceptCall(
              Context.current().withValue(GrpcMessages.MESSAGE, message), call, headers, next);
      if (call.isReady()) {
        handler.onReady();
      }
      handler.onMessage((Q) new ByteArrayInputStream(bytes));
    }

    @Override
    public void onHalfClose() {
      if (!heard) {
        call.close(
            Status.INVALID_ARGUMENT.withDescription("the call has no request"), new Metadata());
      }
      handler.onHalfClose();
    }

    private static Status status(String reason) {
      return switch (reason) {
        case RefusedMessage.MALFORMED -> Status.INVALID_ARGUMENT;
        case RefusedMessage.EXPIRED -> Status.DEADLINE_EXCEEDED;
        default -> Status.UNAUTHENTICATED;
      };
    }
  }
}
