package com.acme;

import com.acme.support.Bulk;
import com.acme.support.Reply;
import com.acme.support.ServiceClient;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.FunctionContext;

public class Embed extends AsyncScalarFunction {
    private static final long serialVersionUID = 1L;
    private static final ObjectMapper JSON = new ObjectMapper();

    private transient ServiceClient client;
    private transient Bulk<String, float[]> vectors;

    @Override
    public void open(FunctionContext context) {
        client = ServiceClient.of(context, "embed");
        String model = client.parameter("model");
        vectors = client.bulk(texts -> client.post("embeddings").json(toJson(model, texts)), Embed::toVectors);
    }

    public void eval(CompletableFuture<float[]> result, String text) {
        vectors.get(text).send(result);
    }

    private static String toJson(String model, List<String> texts) {
        return JSON.createObjectNode()
                .put("model", model)
                .putPOJO("input", texts)
                .toString();
    }

    private static Map<String, float[]> toVectors(List<String> texts, Reply reply) throws IOException {
        Map<Integer, float[]> byIndex = new TreeMap<>();
        for (JsonNode item : JSON.readTree(reply.expect(200).bytes()).required("data")) {
            byIndex.put(item.required("index").asInt(), JSON.treeToValue(item.required("embedding"), float[].class));
        }
        return Bulk.byPosition(texts, new ArrayList<>(byIndex.values()));
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
        }
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }
}
