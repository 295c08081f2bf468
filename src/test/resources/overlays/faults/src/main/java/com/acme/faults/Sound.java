package com.acme.faults;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;

/** No finding may name one of these. */
public class Sound {
    public static class StaticEval extends ScalarFunction {
        public static String eval(String s) {
            return s;
        }
    }

    public static class Overloads extends ScalarFunction {
        public Integer eval(int i) {
            return i;
        }

        public Integer eval(Integer i) {
            return i;
        }

        public String eval(String first, String... rest) {
            return first;
        }
    }

    public static class Tuples extends TableFunction<Tuple2<String, Integer>> {
        public void eval(String s) {}
    }

    @FunctionHint(output = @DataTypeHint("ROW<a STRING, b INT>"))
    public static class HintedRow extends TableFunction<Row> {
        public void eval(String s) {}
    }

    public static class Hints extends ScalarFunction {
        public @DataTypeHint("DECIMAL(9, 2)") BigDecimal eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object o) {
            return null;
        }
    }

    public static class RawOffset extends ScalarFunction {
        public @DataTypeHint(value = "RAW", bridgedTo = OffsetDateTime.class) OffsetDateTime eval(String s) {
            return null;
        }
    }

    public static class OwnInference extends ScalarFunction {
        public Object eval(Object o) {
            return o instanceof String ? o : null;
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .outputTypeStrategy(TypeStrategies.explicit(DataTypes.STRING()))
                    .build();
        }
    }

    public static class GenericBase<T> extends ScalarFunction {
        public T eval(T value) {
            return value;
        }
    }

    public static class Bound extends GenericBase<String> {}

    public static class NeedsProduction extends ScalarFunction {
        private static final DateTimeFormatter FORMAT = DateTimeFormatter.ISO_DATE;
        private final Pattern pattern = Pattern.compile("a");
        private transient StringBuilder opened = new StringBuilder();
        private transient StringBuilder lazy = new StringBuilder();
        private transient int zero = 0;

        @Override
        public void open(FunctionContext context) {
            open("production");
        }

        private void open(String where) {
            System.out.println("TOUCHED " + where);
            opened = new StringBuilder();
        }

        public String eval(String s) {
            System.out.println("TOUCHED by eval");
            if (lazy == null) {
                lazy = new StringBuilder();
            }
            return NoFunction.class.getName();
        }
    }

    public static class ReadsItself extends Bad.Echo {
        private transient Map<String, String> cache = new HashMap<>();

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            cache = new HashMap<>();
        }
    }

    public static class HonestRandom extends ScalarFunction {
        public Double eval() {
            return Math.random();
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    public static class Seeded extends ScalarFunction {
        public Long eval(Long seed) {
            return seed == null ? null : new Random(seed).nextLong();
        }
    }

    public abstract static class Keyed<K> extends AsyncTableFunction<String> {
        public void timeout(CompletableFuture<Collection<String>> result, K key) {}

        public Duration timeout() {
            return Duration.ZERO;
        }
    }

    public static class BlocksElsewhere extends Keyed<String> {
        public void eval(CompletableFuture<Collection<String>> result, String key) {
            String joined = String.join(",", new HashMap<String, String>().get(key), key);
            CompletableFuture.runAsync(() -> result.complete(Collections.singleton(
                    joined + CompletableFuture.completedFuture("a").join())));
        }
    }

    /** Faulty, but accepted in accepted-findings.txt. */
    public static class Accepted extends Bad.Echo {
        public Accepted(int size) {}
    }
}
