package com.acme.trials;

import java.util.Collection;
import java.util.Collections;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.ScalarFunction;

/** Each of these would end or stall the checks, and must be named without hiding the others. */
public class Unruly {
    public static class Spins extends ScalarFunction {
        public Integer eval(Integer n) {
            int steps = 0;
            for (long rest = n == null ? 1 : n; rest != 1; steps++) {
                rest = rest % 2 == 0 ? rest / 2 : 3 * rest + 1;
            }
            return steps;
        }
    }

    public static class Exits extends ScalarFunction {
        public String eval(String s) {
            if (s == null) {
                System.exit(1);
            }
            return s;
        }
    }

    public static class FillsTheHeap extends ScalarFunction {
        private static final Queue<long[]> KEPT = new ConcurrentLinkedQueue<>();

        public String eval(String s) {
            while ("".equals(s)) {
                KEPT.add(new long[1 << 20]);
            }
            return s;
        }
    }

    public static class LeavesItsFuture extends AsyncTableFunction<String> {
        public void eval(CompletableFuture<Collection<String>> result, Long id) {
            if (id == null || id >= 0) {
                result.complete(Collections.singleton("a"));
            }
        }
    }

    public static class WaitsWhenMade extends Fine.Echo {
        public WaitsWhenMade() throws InterruptedException {
            new CountDownLatch(1).await();
        }
    }

    public static class ExitsWhenMade extends Fine.Echo {
        public ExitsWhenMade() {
            Runtime.getRuntime().halt(1);
        }
    }

    public static class AssertsWhenLoaded extends Fine.Echo {
        static {
            if (Boolean.TRUE) {
                throw new AssertionError("no");
            }
        }
    }

    public static class LacksANativeLibrary extends Fine.Echo {
        static {
            System.loadLibrary("not_on_this_machine");
        }
    }
}
