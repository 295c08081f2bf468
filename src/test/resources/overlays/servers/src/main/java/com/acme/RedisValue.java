package com.acme;

import com.acme.support.Bulk;
import com.acme.support.CallPolicy;
import com.acme.support.ServiceException;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.KeyValue;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.api.StatefulRedisConnection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.FunctionContext;

public class RedisValue extends AsyncScalarFunction {
    private static final long serialVersionUID = 1L;

    private transient CallPolicy policy;
    private transient RedisClient client;
    private transient StatefulRedisConnection<String, String> connection;
    private transient Bulk<String, String> values;

    @Override
    public void open(FunctionContext context) {
        policy = CallPolicy.of(context, "redis");
        client = RedisClient.create(policy.parameter("url"));
        client.setOptions(ClientOptions.builder().autoReconnect(false).build());
        values = policy.blockingBulk(this::fetch);
    }

    public void eval(CompletableFuture<String> result, String key) {
        values.get(key).send(result);
    }

    private Map<String, String> fetch(List<String> keys) {
        try {
            return connect().sync().mget(keys.toArray(new String[0])).stream()
                    .filter(KeyValue::hasValue)
                    .collect(Collectors.toMap(KeyValue::getKey, KeyValue::getValue));
        } catch (RedisException e) {
            String reason = e.getMessage()
                    + (e.getCause() == null ? "" : ": " + e.getCause().getMessage());
            throw reason.matches(".*(NOAUTH|WRONGPASS|NOPERM).*")
                    ? ServiceException.denied(reason, e)
                    : ServiceException.outage(reason, e);
        }
    }

    private synchronized StatefulRedisConnection<String, String> connect() {
        if (connection == null || !connection.isOpen()) {
            connection = client.connect();
        }
        return connection;
    }

    @Override
    public void close() {
        if (policy != null) {
            policy.close();
        }
        if (connection != null) {
            connection.close();
        }
        if (client != null) {
            client.shutdown();
        }
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }
}
