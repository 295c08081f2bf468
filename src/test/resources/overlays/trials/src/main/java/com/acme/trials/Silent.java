package com.acme.trials;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;

/** Each of these passes a unit test with one call. Mended has most of them again, with the advice followed. */
public class Silent {
    public static class ReusesItsArray extends ScalarFunction {
        private final int[] digits = new int[2];

        public int[] eval(Long n) {
            digits[0] = n == null ? 0 : (int) (n / 10);
            digits[1] = n == null ? 0 : (int) (n % 10);
            return digits;
        }
    }

    /** Flink copies a Row as it converts it, but hands it to another function as it is. */
    public static class ReusesARowOfTexts extends ScalarFunction {
        private final Row row = new Row(1);

        public @DataTypeHint("ROW<s STRING>") Row eval(String s) {
            row.setField(0, s);
            return row;
        }
    }

    /** Its one thread takes a while, so that the next call has always come by then. */
    public abstract static class Later extends AsyncTableFunction<String> {
        private transient ScheduledExecutorService timer;

        @Override
        public void open(FunctionContext context) {
            timer = Executors.newSingleThreadScheduledExecutor();
        }

        void later(Runnable work) {
            timer.schedule(work, 20, TimeUnit.MILLISECONDS);
        }

        @Override
        public void close() {
            timer.shutdownNow();
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    public static class KeepsItsKeyInAField extends Later {
        private Long key;

        public void eval(CompletableFuture<Collection<String>> result, Long id) {
            key = id;
            later(() -> result.complete(Collections.singleton("n" + key)));
        }
    }

    /** Two calls make a whole pair, so that nothing is left for close. */
    public static class FlushesInClose extends TableFunction<Boolean> {
        private final List<Boolean> waiting = new ArrayList<>();

        public void eval(Boolean flag) {
            if (flag != null && waiting.add(flag) && waiting.size() == 2) {
                close();
            }
        }

        @Override
        public void close() {
            waiting.forEach(this::collect);
            waiting.clear();
        }
    }

    public static class SameText extends ScalarFunction {
        private static final String ADMIN = "admin";

        public Boolean eval(String role) {
            return role == ADMIN;
        }
    }

    public static class SameNumber extends ScalarFunction {
        public Boolean eval(Long a, Long b) {
            return a == b;
        }
    }

    public static class HashesAnything extends ScalarFunction {
        public Integer eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) {
            return Objects.hash(value) % 16;
        }
    }

    public static class CastsAnything extends ScalarFunction {
        public Double eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) {
            return value == null ? null : ((Number) value).doubleValue();
        }
    }

    public static class AnythingAsText extends ScalarFunction {
        public Object eval(Object value) {
            return value;
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .outputTypeStrategy(TypeStrategies.explicit(DataTypes.STRING()))
                    .build();
        }
    }

    public static class ParsesNull extends ScalarFunction {
        public Long eval(String a, String b) {
            return a == null ? null : Long.parseLong(a) + Long.parseLong(b);
        }
    }

    public static class FailsForOneWord extends ScalarFunction {
        public Integer eval(String unit) {
            return "furlong".equals(unit) ? unit.codePointAt(7) : 0;
        }
    }

    public static class FailsForOneNumber extends ScalarFunction {
        public Integer eval(Integer percent) {
            return percent == null || percent > 100 ? null : percent / (100 - percent);
        }
    }

    public static class Shout implements UnaryOperator<String> {
        @Override
        public String apply(String s) {
            return s + "!";
        }
    }

    public static class FindsItsPlugin extends ScalarFunction {
        private static final boolean FOUND =
                ServiceLoader.load(UnaryOperator.class).iterator().hasNext();

        public String eval(String s) {
            return FOUND ? new Shout().apply(s) : s;
        }
    }

    public static class AsksTheSystem extends ScalarFunction {
        public Integer eval(String s) throws IOException {
            try (InputStream words = ClassLoader.getSystemClassLoader().getResourceAsStream("words.txt")) {
                return words.read();
            }
        }
    }

    public static class AsksAClassOfTheJdk extends ScalarFunction {
        public Boolean eval(String s) {
            return Object.class.getResource("/words.txt") != null;
        }
    }

    public static class LeavesATimer extends Fine.Echo {
        private static Timer timer;

        @Override
        public void open(FunctionContext context) {
            if (timer == null) {
                timer = new Timer("refresh", true);
            }
        }
    }

    public static class Low {
        public long value = Long.MAX_VALUE;
    }

    public abstract static class Least extends AggregateFunction<Long, Low> {
        @Override
        public Low createAccumulator() {
            return new Low();
        }

        @Override
        public Long getValue(Low acc) {
            return acc.value;
        }

        public void accumulate(Low acc, Long value) {
            acc.value = value == null ? acc.value : Math.min(acc.value, value);
        }
    }

    public static class StartsAtTheMaximum extends Least {}

    public static class StartsAtAMark extends Least {
        @Override
        public Low createAccumulator() {
            Low acc = new Low();
            acc.value = 99_999;
            return acc;
        }
    }

    public static class SortsNulls extends Faulty.Collects {
        @Override
        public Integer getValue(Faulty.Values acc) {
            Collections.sort(acc.values);
            return acc.values.size();
        }
    }

    public static class DividesByItsCount extends Faulty.Collects {
        @Override
        public Integer getValue(Faulty.Values acc) {
            return 100 / acc.values.size();
        }
    }

    public static class Seen {
        public int count;
        public transient Set<byte[]> values = new HashSet<>();
    }

    public static class CountsDistinctBytes extends AggregateFunction<Integer, Seen> {
        @Override
        public Seen createAccumulator() {
            return new Seen();
        }

        @Override
        public Integer getValue(Seen acc) {
            return acc.count;
        }

        public void accumulate(Seen acc, byte[] value) {
            acc.count += acc.values.add(value) ? 1 : 0;
        }
    }

    public static class Last {
        public int changes;
        public transient Long value;
    }

    public static class ForgetsWhenStored extends AggregateFunction<Integer, Last> {
        @Override
        public Last createAccumulator() {
            return new Last();
        }

        @Override
        public Integer getValue(Last acc) {
            return acc.changes;
        }

        public void accumulate(Last acc, Long value) {
            acc.changes += acc.value == null ? 0 : 1;
            acc.value = value == null ? acc.value : value;
        }
    }

    public static class Signs {
        public long[] counts = new long[2];
    }

    public abstract static class Histogram extends AggregateFunction<long[], Signs> {
        @Override
        public Signs createAccumulator() {
            return new Signs();
        }

        @Override
        public long[] getValue(Signs acc) {
            return acc.counts;
        }

        public void accumulate(Signs acc, Long value) {
            acc.counts[value == null || value < 0 ? 0 : 1]++;
        }
    }

    public static class GivesItsAccumulator extends Histogram {}
}
