package dev.handseal.server.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.handseal.jvm.Guard;
import dev.handseal.jvm.SiteCeiling;
import dev.handseal.jvm.Tool;
import dev.handseal.jvm.ToolCall;
import dev.handseal.server.Backend;
import dev.handseal.server.servlet.GuardFilter;
import dev.handseal.server.testing.Visitor;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * The set-up that the manual gives, on Tomcat, behind Spring Security with its CSRF protection on.
 */
class SpringBootTest {
  @SpringBootConfiguration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  @RestController
  static class Shop {
    record Payment(String invoice, long cents) {}

    @Bean
    Backend handseal(@Value("${handseal.directory}") String directory) {
      return Backend.inDirectory(
          Path.of(directory),
          Guard.builder("bank.example")
              .ceiling(SiteCeiling.per(Duration.ofDays(1)).cap("cents", 500_00)));
    }

    @Bean
    FilterRegistrationBean<GuardFilter> guardFilter(Backend backend) {
      var registration =
          new FilterRegistrationBean<>(
              GuardFilter.builder(backend, "/api/handseal")
                  .user(HttpServletRequest::getRemoteUser)
                  .mayEnrol(enrolment -> enrolment.account().equals(enrolment.user()))
                  .route(
                      "POST",
                      "/api/pay",
                      Tool.builder("pay", "Pays an invoice.").scope("money/pay").limit("cents"))
                  .unguarded("GET", "/api/**")
                  .build());
      registration.addUrlPatterns("/api/*");
      return registration;
    }

    @PostMapping(path = "/api/pay", consumes = "application/json")
    String pay(@RequestBody Payment payment, @RequestAttribute(GuardFilter.CALL) ToolCall call) {
      return payment + " " + call.amount();
    }

    @PostMapping(path = "/api/pay", consumes = "application/x-www-form-urlencoded")
    Callable<String> payByForm(@RequestParam("cents") long cents) {
      return () -> "form " + cents;
    }

    @GetMapping("/api/csrf")
    String csrf(CsrfToken token) {
      return token.getToken();
    }
  }

  @Test
  void theFilterStandsBetweenSpringSecurityAndAController(@TempDir Path folder) {
    try (ConfigurableApplicationContext shop =
        SpringApplication.run(
            Shop.class,
            "--server.port=0",
            "--server.address=127.0.0.1",
            "--spring.main.banner-mode=off",
            "--spring.security.user.name=ann",
            "--spring.security.user.password=secret",
            "--handseal.directory=" + folder)) {
      String server = "http://127.0.0.1:" + shop.getEnvironment().getProperty("local.server.port");
      String basic = "Basic " + Base64.getEncoder().encodeToString("ann:secret".getBytes(UTF_8));
      Visitor.Reply csrf =
          new Visitor.Request("GET", "/api/csrf", Map.of("Authorization", basic), "").send(server);
      String cookie = csrf.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
      Function<Visitor.Request, Visitor.Reply> send =
          request ->
              request
                  .with("Authorization", basic)
                  .with("Cookie", cookie)
                  .with("X-CSRF-TOKEN", csrf.body())
                  .send(server);

      Visitor visitor = new Visitor("ann");
      String chain = visitor.grant(50_00);
      assertNotEquals(
          200,
          visitor
              .session()
              .with("Authorization", basic)
              .with("Cookie", cookie)
              .send(server)
              .status());
      assertEquals("grant-invalid-signature", send.apply(visitor.pay(chain, 1)).outcome());
      assertEquals("ok", send.apply(visitor.session()).outcome());
      assertEquals(
          "Payment[invoice=é, cents=4000] 4000",
          send.apply(visitor.pay(chain, "{'invoice':'é','cents':4e3}")).body());
      assertEquals(
          "form 5",
          send.apply(
                  visitor.sign(
                      "pay",
                      chain,
                      "POST",
                      "/api/pay",
                      "application/x-www-form-urlencoded",
                      "cents=5.0",
                      null))
              .body());
      assertEquals("limit-exceeded", send.apply(visitor.pay(chain, 1000)).outcome());
      Visitor.Request unsigned = visitor.pay(chain, 1).with("x-7h3-envelope", null);
      for (String path :
          List.of(
              "/api/pay",
              "/api/pay/",
              "/api/pay;x",
              "/api//pay",
              "/%61pi/pay",
              "/x/../api/pay",
              "/api/./pay",
              "/API/pay")) {
        assertNotEquals(200, send.apply(unsigned.to("POST", path)).status(), path);
      }
      assertEquals(
          415, send.apply(visitor.pay(chain, 1).with("Content-Type", "Application/JSON")).status());
    }
  }
}
