package dev.handseal.server.testing;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.EnumSet;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;

/** Jetty on a free loopback port. */
public final class WebServer implements AutoCloseable {
  /** A servlet's work. */
  public interface Handler {
    void handle(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException;
  }

  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  /** Serves everything from one servlet, behind filters on {@code /api/*}. */
  public WebServer(HttpServlet servlet, Filter... filters) {
    // Lets through the odd paths that Jetty would refuse itself, so that it is the filter that
    // does.
    server
        .getConnectors()[0]
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .setUriCompliance(UriCompliance.UNSAFE);
    // Room for ML-DSA's keys and signatures.
    server
        .getConnectors()[0]
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .setRequestHeaderSize(32 << 10);
    ServletContextHandler context = new ServletContextHandler();
    context.getServletHandler().setDecodeAmbiguousURIs(true);
    for (Filter filter : filters) {
      context
          .addFilter(filter, "/api/*", EnumSet.allOf(DispatcherType.class))
          .setAsyncSupported(true);
    }
    context.addServlet(servlet, "/*").setAsyncSupported(true);
    server.setHandler(context);
    LifeCycle.start(server);
  }

  public static HttpServlet servlet(Handler handler) {
    return new HttpServlet() {
      @Override
      protected void service(HttpServletRequest request, HttpServletResponse response)
          throws IOException, ServletException {
        handler.handle(request, response);
      }
    };
  }

  public int port() {
    return ((ServerConnector) server.getConnectors()[0]).getLocalPort();
  }

  public String origin() {
    return "http://localhost:" + port();
  }

  @Override
  public void close() {
    LifeCycle.stop(server);
  }
}
