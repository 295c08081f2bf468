package __testing__;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import __support__.Reply;
import __support__.ServiceClient;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StandInTest {
    @RegisterExtension
    static final StandIn RISK = new StandIn("risk")
            .get("/users/*", "anyone")
            .get("users/7", "\u8336")
            .get("/find?q=a b", "found")
            .post("/score", request -> request.body().isEmpty() ? null : request.header("x-key") + request.body())
            .status("/busy", 429)
            .stall("/late");

    private static String call(StandIn service, String path, String body) throws IOException {
        HttpURLConnection call =
                (HttpURLConnection) URI.create(service.url() + path).toURL().openConnection();
        call.setReadTimeout(path.equals("late") ? 200 : 60_000);
        call.setRequestProperty("X-Key", "k");
        if (body != null) {
            call.setDoOutput(true);
            call.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
        }
        int status = call.getResponseCode();
        return status == 200 ? IOUtils.toString(call.getInputStream(), StandardCharsets.UTF_8) : "" + status;
    }

    @Test
    void answersByTheLastRuleThatMatches() throws IOException {
        assertEquals("\u8336", call(RISK, "users/7", null));
        assertEquals("anyone", call(RISK, "users/8?x=a%26b", null));
        assertEquals("404", call(RISK, "users/8/more", null));
        assertEquals("found", call(RISK, "find?q=a%20b", null));
        assertEquals("a&b", RISK.requests().get(1).query("x"));
        assertNull(RISK.requests().get(0).query("x"));
        assertEquals(Collections.singletonMap("risk.service.base-url", RISK.url()), RISK.parameters());
    }

    @Test
    void answersPostsAndFailures() throws IOException {
        assertEquals("k\u8336", call(RISK, "score", "\u8336"));
        assertEquals("404", call(RISK, "score", ""));
        assertEquals("404", call(RISK, "score", null));
        assertEquals("429", call(RISK, "busy", null));
        assertEquals("POST /score \u8336", RISK.requests().get(0).toString());
        assertThrows(SocketTimeoutException.class, () -> call(RISK, "late", null));
    }

    @Test
    void answersInTurnAndStartsAgainInEachTest() throws IOException {
        try (StandIn busy = new StandIn("a").get("/n", "ok").inTurn("/*", 503, 200, 429)) {
            busy.beforeAll(null);
            for (int test = 0; test < 2; test++) {
                for (String answer : new String[] {"503", "ok", "429", "ok"}) {
                    assertEquals(answer, call(busy, "n", null));
                }
                busy.afterEach(null);
            }
        }
    }

    @Test
    void playsTheTokenService() throws Exception {
        try (StandIn guarded = new StandIn("a").get("/n", "ok").oauth2();
                ServiceClient client = ServiceClient.of(Calls.context(guarded.parameters()), "a")) {
            assertEquals("401", call(guarded, "n", null));
            for (int tokens = 1; tokens <= 2; tokens++) {
                CompletableFuture<String> result = new CompletableFuture<>();
                client.get("n").send(result, Reply::text);
                assertEquals("ok", result.get(30, TimeUnit.SECONDS));
                assertEquals(
                        tokens,
                        guarded.requests().stream()
                                .filter(request -> request.method().equals("POST"))
                                .count());
                guarded.oauth2();
            }
        }
    }

    @Test
    void ruleThatThrowsFailsTheTest() throws IOException {
        StandIn broken = new StandIn("a").post("/n", request -> "" + Integer.parseInt(request.body()));
        assertEquals("500", call(broken, "n", "x"));
        AssertionError error = assertThrows(AssertionError.class, () -> broken.afterEach(null));
        assertEquals(NumberFormatException.class, error.getCause().getClass());
    }
}
