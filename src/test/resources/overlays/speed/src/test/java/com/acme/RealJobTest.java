package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;

/** What a row costs in a real job, with each of some functions. Its first half is the warm-up. */
public class RealJobTest {
    private static final long ROWS = 6_000_000;
    private static final List<long[]> READINGS = new ArrayList<>();

    /** Reads the task's clocks in the middle of the job, and at its end. */
    public static class Probe extends ScalarFunction {
        private long seen;

        public Long eval(Long id) {
            if (++seen % (ROWS / 2) == 0) {
                ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
                READINGS.add(new long[] {
                    System.nanoTime(),
                    threads.getCurrentThreadCpuTime(),
                    threads.getThreadAllocatedBytes(Thread.currentThread().getId())
                });
            }
            return id;
        }
    }

    @Test
    void printsTheCostOfARow() throws Exception {
        for (String name : new String[] {"Nothing", "PatternOnce", "PatternEachRow", "MapperOnce"}) {
            TableEnvironment flink = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
            flink.getConfig().set("parallelism.default", "1");
            flink.createTemporaryFunction("probe", Probe.class);
            flink.executeSql("CREATE FUNCTION f AS 'com.acme.Costs$" + name + "'");
            flink.executeSql("CREATE TABLE ids (id BIGINT) WITH ('connector' = 'datagen', 'number-of-rows' = '" + ROWS
                    + "', 'rows-per-second' = '1000000000', 'fields.id.min' = '100000', 'fields.id.max' = '999999')");
            flink.executeSql("CREATE TABLE sink (found BOOLEAN) WITH ('connector' = 'blackhole')");
            READINGS.clear();
            flink.executeSql("INSERT INTO sink SELECT f('{\"id\":' || CAST(probe(id) AS STRING) || '}') FROM ids")
                    .await();
            assertEquals(2, READINGS.size());
            System.out.printf(
                    "BENCHMARK a row with %s: %d ns, of CPU %d ns, %d bytes%n", name, each(0), each(1), each(2));
        }
    }

    private static long each(int reading) {
        return (READINGS.get(1)[reading] - READINGS.get(0)[reading]) / (ROWS / 2);
    }
}
