// Managed by flink-udx-archetype: an upgrade replaces this file.
package __support__;

import __support__.internal.policy.Batches;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks for many keys in one request. A batch leaves when it has batch.size keys, or is batch.delay old. */
public final class Bulk<K, V> {
    /** Gives each key's answer from the reply to a batch. */
    @FunctionalInterface
    public interface Reader<K, V> {
        Map<K, V> read(List<K> keys, Reply reply) throws Exception;
    }

    private final Batches<K, ?, V> batches;

    Bulk(Batches<K, ?, V> batches) {
        this.batches = batches;
    }

    /** The call for one key. If the key is null or missing from the answer, the result is NULL or no row. */
    public Call<V> get(K key) {
        return new Call<>(batches.task(key), answer -> answer);
    }

    /** Pairs answers with the keys in their order. A list of another length fails the attempt, and shifts no row. */
    public static <K, V> Map<K, V> byPosition(List<K> keys, List<? extends V> answers) {
        if (answers.size() != keys.size()) {
            throw new IllegalArgumentException(answers.size() + " answers came for " + keys.size() + " keys");
        }
        Map<K, V> paired = new HashMap<>();
        answers.forEach(answer -> paired.put(keys.get(paired.size()), answer));
        return paired;
    }
}
