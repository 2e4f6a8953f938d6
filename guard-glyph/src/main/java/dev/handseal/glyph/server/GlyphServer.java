package dev.handseal.glyph.server;

import jakarta.servlet.http.HttpServlet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Objects;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;

/** A servlet on embedded Jetty, which is for the user to add. */
public final class GlyphServer implements AutoCloseable {
  private final Server jetty;

  private GlyphServer(Server jetty) {
    this.jetty = jetty;
  }

  /** Listens on loopback. Port 0 takes any that is free. */
  public static GlyphServer start(HttpServlet servlet, int port) throws IOException {
    return start(servlet, new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  /** Listens at this address, without TLS. */
  public static GlyphServer start(HttpServlet servlet, InetSocketAddress address)
      throws IOException {
    if (address.isUnresolved()) {
      throw new IOException("cannot listen at " + address.getHostString() + ": no such host");
    }
    Server jetty = new Server(address);
    // Jetty would take the address's name, and look that up again.
    ((ServerConnector) jetty.getConnectors()[0]).setHost(address.getAddress().getHostAddress());
    jetty
        .getConnectors()[0]
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .setSendServerVersion(false);
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(servlet, "/*").setInitOrder(0);
    jetty.setHandler(context);
    try {
      jetty.start();
    } catch (Exception failure) {
      LifeCycle.stop(jetty);
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      throw new IOException("cannot listen at " + address + ": " + cause.getMessage(), failure);
    }
    return new GlyphServer(jetty);
  }

  public URI address() {
    ServerConnector connector = (ServerConnector) jetty.getConnectors()[0];
    return URI.create(
        "http://" + HostPort.normalizeHost(connector.getHost()) + ":" + connector.getLocalPort());
  }

  @Override
  public void close() {
    LifeCycle.stop(jetty);
  }
}
