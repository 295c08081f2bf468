package com.acme.trials;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.dataview.ListView;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;

/** The functions of Silent with the advice followed, and their look-alikes. Each must be tried without a warning. */
public class Mended {
    public static class CopiesItsArray extends ScalarFunction {
        private final int[] digits = new int[1];

        public int[] eval(Integer n) {
            digits[0] = n == null ? 0 : n;
            return digits.clone();
        }
    }

    public static class KeepsItsKeyInTheCall extends Silent.Later {
        public void eval(CompletableFuture<Collection<String>> result, Long id) {
            later(() -> result.complete(Collections.singleton("n" + id)));
        }
    }

    public static class NumbersItsCalls extends Silent.Later {
        private long calls;

        public void eval(CompletableFuture<Collection<String>> result, Long id) {
            String answer = "call " + calls++ % 4;
            later(() -> result.complete(Collections.singleton(answer)));
        }
    }

    public static class OnlyTidiesInClose extends TableFunction<String> {
        private final List<String> seen = new ArrayList<>();

        public void eval(String s) {
            seen.add(s);
            collect(s);
        }

        @Override
        public void close() {
            seen.clear();
        }
    }

    public static class EqualNumber extends ScalarFunction {
        public Boolean eval(Long a, Long b) {
            return a == b || a != null && a.equals(b);
        }
    }

    public static class HashesByValue extends ScalarFunction {
        public Integer eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) {
            return Arrays.deepHashCode(new Object[] {value}) % 16;
        }
    }

    public static class ChangesItsArgument extends ScalarFunction {
        public byte[] eval(byte[] bytes) {
            for (int i = 0; bytes != null && i < bytes.length; i++) {
                bytes[i] ^= 1;
            }
            return bytes;
        }
    }

    public static class TestsTheType extends ScalarFunction {
        public Double eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) {
            return value instanceof Number ? ((Number) value).doubleValue() : null;
        }
    }

    /** Flink sends the workers the instance that has inferred the call's types. */
    public static class RemembersItsType extends ScalarFunction {
        private Class<?> type;

        public Object eval(Object value) {
            return type.cast(value);
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .inputTypeStrategy(InputTypeStrategies.sequence(InputTypeStrategies.ANY))
                    .outputTypeStrategy(call -> {
                        type = call.getArgumentDataTypes().get(0).getConversionClass();
                        return Optional.of(call.getArgumentDataTypes().get(0));
                    })
                    .build();
        }
    }

    public static class RefusesNullItself extends ScalarFunction {
        public Long eval(String a, String b) {
            if (a == null) {
                throw new IllegalArgumentException("a is null");
            }
            long second = b == null ? 0 : Long.parseLong(b);
            return Long.parseLong(a) + second;
        }
    }

    public static class NamesItsLoader extends ScalarFunction {
        public Boolean eval(String s) {
            return ServiceLoader.load(UnaryOperator.class, getClass().getClassLoader())
                    .iterator()
                    .hasNext();
        }
    }

    public static class AsksTheSystemFirst extends ScalarFunction {
        public Boolean eval(String s) {
            return ClassLoader.getSystemResource("words.txt") != null
                    || getClass().getClassLoader().getResource("words.txt") != null;
        }
    }

    public static class CancelsItsTimer extends Fine.Echo {
        private transient Timer timer;

        @Override
        public void open(FunctionContext context) {
            timer = new Timer("refresh", true);
        }

        @Override
        public void close() {
            timer.cancel();
        }
    }

    /** An idle thread of a cached pool ends by itself. */
    public static class SharesACachedPool extends ScalarFunction {
        private static final ExecutorService POOL = Executors.newCachedThreadPool();

        public String eval(String s) throws Exception {
            return POOL.submit(() -> s).get();
        }
    }

    public static class HidesItsStart extends Silent.Least {
        @Override
        public Long getValue(Silent.Low acc) {
            return acc.value == Long.MAX_VALUE ? null : acc.value;
        }
    }

    public static class SumsFromZero extends Silent.Least {
        @Override
        public Silent.Low createAccumulator() {
            Silent.Low acc = new Silent.Low();
            acc.value = 0;
            return acc;
        }

        @Override
        public void accumulate(Silent.Low acc, Long value) {
            acc.value += value == null ? 0 : value;
        }
    }

    public static class CopiesItsAccumulator extends Silent.Histogram {
        @Override
        public long[] getValue(Silent.Signs acc) {
            return acc.counts.clone();
        }
    }

    public static class Words {
        public ListView<String> all = new ListView<>();
        public MapView<String, Integer> counts = new MapView<>();

        @DataTypeHint(value = "RAW", bridgedTo = HashSet.class)
        public HashSet<String> distinct = new HashSet<>();
    }

    public static class StoresViewsAndASet extends AggregateFunction<Integer, Words> {
        @Override
        public Words createAccumulator() {
            return new Words();
        }

        @Override
        public Integer getValue(Words acc) {
            return acc.distinct.size();
        }

        public void accumulate(Words acc, String word) throws Exception {
            if (word != null) {
                acc.all.add(word);
                acc.counts.put(word, 1);
                acc.distinct.add(word);
            }
        }
    }
}
