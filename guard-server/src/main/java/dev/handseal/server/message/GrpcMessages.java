package dev.handseal.server.message;

import dev.handseal.BadInputException;
import dev.handseal.envelope.Message;
import dev.handseal.json.JsonObject;
import dev.handseal.jvm.Inbox;
import dev.handseal.jvm.Outbox;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Signs gRPC requests. 7h3's envelope signs a constant; this one signs the method and the hash of
 * the request's bytes, so a method that streams its requests is refused. Answers are not signed.
 */
public final class GrpcMessages {
  /** In a handler, the call's message. */
  public static final Context.Key<Message> MESSAGE = Context.key("handseal-message");

  static final Metadata.Key<byte[]> ENVELOPE =
      Metadata.Key.of("7h3-envelope-bin", Metadata.BINARY_BYTE_MARSHALLER);

  private GrpcMessages() {}

  /** Returns the interceptor for a client's channel. */
  public static ClientInterceptor signing(Outbox from, String recipient) {
    if (from.seals()) {
      throw new BadInputException(
          "a gRPC request travels beside its envelope, and cannot be sealed");
    }
    return new ClientInterceptor() {
      @Override
      public <Q, A> ClientCall<Q, A> interceptCall(
          MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
        return new SignedGrpcCall<>(from, recipient, method, options, next);
      }
    };
  }

  /** Returns the service behind its interceptor, which sees each request before it is parsed. */
  public static ServerServiceDefinition checking(Inbox inbox, ServerServiceDefinition service) {
    return ServerInterceptors.intercept(
        ServerInterceptors.useInputStreamMessages(service), new GrpcCheck(inbox));
  }

  static String content(String method, byte[] request) {
    try {
      return JsonObject.builder()
          .text("version", "handseal-grpc/1")
          .text("method", method)
          .text(
              "requestHash",
              HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(request)))
          .build()
          .canonical();
    } catch (NoSuchAlgorithmException everyJdkHasIt) {
      throw new IllegalStateException(everyJdkHasIt);
    }
  }

  static byte[] bytes(InputStream message) {
    try (message) {
      return message.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
