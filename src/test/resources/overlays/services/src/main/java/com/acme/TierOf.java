package com.acme;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.acme.support.ServiceCall;
import com.acme.support.ServiceClient;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.FunctionContext;

public class TierOf extends AsyncScalarFunction {
    private static final long serialVersionUID = 1L;

    private transient ServiceClient loyalty;

    @Override
    public void open(FunctionContext context) {
        loyalty = ServiceClient.of(context, "loyalty").beforeEachAttempt(this::sign);
        loyalty.parameter("secret"); // Fails the job at its start if the secret is missing.
    }

    private ServiceCall sign(ServiceCall request) throws GeneralSecurityException {
        request.query("time", Instant.now().getEpochSecond()).query("nonce", UUID.randomUUID());
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(loyalty.parameter("secret").getBytes(UTF_8), "HmacSHA256"));
        mac.update((request.method() + " " + request.uri() + "\n").getBytes(UTF_8));
        return request.header("X-Signature", Base64.getEncoder().encodeToString(mac.doFinal(request.body())));
    }

    public void eval(CompletableFuture<String> result, Long id) {
        loyalty.get("tiers", id).send(result, reply -> reply.expect(200).text());
    }

    @Override
    public void close() {
        if (loyalty != null) {
            loyalty.close();
        }
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }
}
