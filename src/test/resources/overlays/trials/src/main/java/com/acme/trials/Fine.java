package com.acme.trials;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.MessageDigest;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Each of these looks like one of the faults, and must be tried without a warning. */
public class Fine {
    public abstract static class Echo extends ScalarFunction {
        public String eval(String s) {
            return s;
        }
    }

    public static class Parses extends ScalarFunction {
        public Long eval(String s) {
            return s == null ? null : Long.parseLong(s);
        }
    }

    public static class Refuses extends ScalarFunction {
        public Integer eval(String s, Integer n) {
            Objects.requireNonNull(s, "s");
            if (n == null) {
                throw new NullPointerException("n must not be NULL");
            } else if (n < 0 || n >= s.length()) {
                throw new IndexOutOfBoundsException("n");
            }
            return (int) s.charAt(n);
        }
    }

    @FunctionHint(output = @DataTypeHint("ROW<a STRING, n BIGINT, parts ARRAY<STRING>>"))
    public static class ReusesItsRow extends TableFunction<Row> {
        public void eval(String s, @DataTypeHint("DECIMAL(5, 2)") BigDecimal d, LocalDate day, Instant time, int[] ns) {
            Row row = Row.of(s, null, new String[] {s});
            for (long n = 0; n < 2; n++) {
                row.setField(1, n);
                collect(row);
            }
        }
    }

    public static class CompletesLater extends AsyncTableFunction<String> {
        private transient ExecutorService pool;

        @Override
        public void open(FunctionContext context) {
            pool = Executors.newSingleThreadExecutor();
        }

        public void eval(CompletableFuture<Collection<String>> result, Long id) {
            CompletableFuture<String> name = CompletableFuture.completedFuture("n" + id);
            String known = name.isDone() ? name.join() : "";
            pool.execute(() -> result.complete(Collections.singleton(known)));
        }

        @Override
        public void close() {
            pool.shutdown();
        }
    }

    public static class LocksItsDigest extends ScalarFunction {
        private static final MessageDigest MD5 = Faulty.StaticDigest.digest();
        private static final Map<String, Integer> SEEN = new ConcurrentHashMap<>();
        private static final Map<String, String> FIXED = new HashMap<>();

        public byte[] eval(String s) {
            String text = FIXED.getOrDefault(s, String.valueOf(s));
            SEEN.put(text, 1);
            synchronized (MD5) {
                return MD5.digest(text.getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    public static class NamesItsZone extends ScalarFunction {
        public String eval(Long millis) {
            SimpleDateFormat format = new SimpleDateFormat("HH:mm");
            format.setTimeZone(TimeZone.getTimeZone("Asia/Shanghai"));
            return millis == null ? null : format.format(new Date(millis));
        }

        public String eval(java.sql.Date day) {
            return String.valueOf(day);
        }
    }

    public static class ThrottlesItsLog extends ScalarFunction {
        private static final Logger LOG = LoggerFactory.getLogger(ThrottlesItsLog.class);
        private transient long logged;

        private boolean isDue() {
            long now = System.currentTimeMillis();
            if (now - logged < 60_000) {
                return false;
            }
            logged = now;
            return true;
        }

        public String eval(String s) {
            if (s == null && isDue()) {
                LOG.debug("A NULL at {}", Instant.now());
            }
            return s;
        }
    }

    public static class CachesItsPattern extends ScalarFunction {
        private transient Pattern pattern;

        public Boolean eval(String s, String word) {
            if (pattern == null) {
                pattern = Pattern.compile(String.valueOf(word), Pattern.LITERAL);
            }
            return s != null && pattern.matcher(s).find();
        }
    }

    public static class ResourceAsStream extends ScalarFunction {
        private transient int first;

        @Override
        public void open(FunctionContext context) throws IOException {
            Files.delete(Files.createTempFile("scratch", null));
            try (InputStream words = getClass().getResourceAsStream("/words.txt")) {
                first = words.read();
            }
        }

        public Integer eval(String s) {
            return first;
        }
    }

    public static class Counts {
        public Map<Long, Long> counts = new HashMap<>();
    }

    public static class CountsDistinct extends AggregateFunction<Long, Counts> {
        @Override
        public Counts createAccumulator() {
            return new Counts();
        }

        @Override
        public Long getValue(Counts acc) {
            return acc.counts.values().stream().filter(count -> count > 0).count();
        }

        public void accumulate(Counts acc, Long value) {
            acc.counts.merge(value, 1L, Long::sum);
        }

        public void retract(Counts acc, Long value) {
            acc.counts.merge(value, -1L, Long::sum);
        }

        public void merge(Counts acc, Iterable<Counts> others) {
            others.forEach(other -> other.counts.forEach((value, n) -> acc.counts.merge(value, n, Long::sum)));
        }
    }

    public static class Text {
        public String text = "";
    }

    /** Its merge puts the parts in another order than accumulate would, which Flink allows. */
    public static class Concatenates extends TableAggregateFunction<String, Text> {
        @Override
        public Text createAccumulator() {
            return new Text();
        }

        public void accumulate(Text acc, String s) {
            acc.text += s;
        }

        public void merge(Text acc, Iterable<Text> others) {
            others.forEach(other -> acc.text = other.text + acc.text);
        }

        public void emitValue(Text acc, Collector<String> out) {
            out.collect(acc.text);
        }
    }

    /** These three are not tried, which is no warning. */
    public static class Waits {
        public static class ForAParameter extends ScalarFunction {
            private transient String prefix;

            @Override
            public void open(FunctionContext context) {
                prefix = context.getJobParameter("prefix", null);
            }

            public String eval(String s) {
                return s == null ? null : prefix.concat(s);
            }
        }

        public static class ForAFile extends Echo {
            @Override
            public void open(FunctionContext context) throws IOException {
                Files.readAllBytes(Paths.get("only-on-the-cluster.bin"));
            }
        }

        public static class LeftOut extends ScalarFunction {
            public Integer eval(String s) {
                return s.length();
            }
        }
    }
}
