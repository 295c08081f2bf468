package com.acme;

import static com.acme.testing.Sql.given;
import static com.acme.testing.Sql.row;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.acme.testing.StandIn;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The example function, unchanged, signs in to a real OAuth2 server. */
class OAuth2Test {
    @RegisterExtension
    final StandIn product = new StandIn("product").get("/products/*/name", "tea");

    /** Gives the tokens that the service has got. */
    private Set<String> run(Server server, String issuer, String secretIn, String rate) {
        int before = product.requests().size();
        given("o (id BIGINT)", LongStream.range(0, 40).mapToObj(id -> row(id)).toArray(Row[]::new))
                .within(Duration.ofMinutes(4))
                .using(product)
                .parameter(
                        "product.service.oauth2.token-url", "http://127.0.0.1:" + server.port + "/" + issuer + "/token")
                .parameter("product.service.oauth2.client-id", "flink job")
                .parameter("product.service.oauth2.client-secret", "a:b+c/d")
                .parameter("product.service.oauth2.scope", "products")
                .parameter("product.service.oauth2.secret-in", secretIn)
                .parameter("product.service.retry-for", "2 min")
                .parameter("product.service.rate", rate)
                .query("SELECT product_name(id) FROM o")
                .returns(LongStream.range(0, 40).mapToObj(id -> row("tea")).toArray(Row[]::new));
        return product.requests().stream()
                .skip(before)
                .map(request -> request.header("Authorization"))
                .collect(Collectors.toSet());
    }

    @Test
    void waitsForTheServerSharesItsTokenAndRenewsIt() throws Exception {
        try (Server server = new Server.OAuth2()) {
            FutureTask<?> start = new FutureTask<>(() -> {
                Thread.sleep(5000);
                server.start();
                return null;
            });
            new Thread(start).start();
            for (String secretIn : new String[] {"header", "body"}) {
                Set<String> tokens = run(server, "default", secretIn, "1000");
                assertEquals(1, tokens.size());
                String claims = new String(
                        Base64.getUrlDecoder().decode(tokens.iterator().next().split("\\.")[1]));
                assertTrue(claims.contains("\"sub\":\"flink job\"") && claims.contains("\"aud\":\"products\""), claims);
            }
            start.get();
            assertTrue(run(server, "brief", "header", "8").size() > 1, "The job outlasts a token of 3 s");
        }
    }
}
