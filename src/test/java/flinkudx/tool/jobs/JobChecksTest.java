package flinkudx.tool.jobs;

import static flinkudx.tool.jobs.JobFindings.assertFindings;
import static flinkudx.tool.jobs.JobFindings.function;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The findings that every line with job checks gives. */
@SuppressWarnings("serial")
public class JobChecksTest {
    private static final String TABLES =
            "CREATE TABLE k (id BIGINT, s STRING, pt AS PROCTIME(), ts TIMESTAMP(3) METADATA FROM 'timestamp',"
                    + " WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka', 'format' = 'json');"
                    + "CREATE TABLE cdc (id BIGINT, s STRING, PRIMARY KEY (id) NOT ENFORCED) WITH ('connector' = 'mysql-cdc');"
                    + "CREATE TABLE deb (id BIGINT, s STRING) WITH ('connector' = 'kafka', 'value.format' = 'debezium-json');"
                    + "CREATE TABLE ups (id BIGINT, s STRING, PRIMARY KEY (id) NOT ENFORCED) WITH ('connector' = 'upsert-kafka');"
                    + "CREATE TABLE holo (id BIGINT, s STRING, PRIMARY KEY (id) NOT ENFORCED) WITH ('connector' = 'hologres', 'cdcMode' = 'true');"
                    + "CREATE TABLE o (id BIGINT, s STRING) WITH ('connector' = 'print');"
                    + "CREATE TABLE topic (id BIGINT, s STRING) WITH ('connector' = 'kafka', 'format' = 'json');";

    @TempDir
    Path folder;

    public static class Counter {
        public long n;
    }

    public static class OnlyAdds extends AggregateFunction<Long, Counter> {
        @Override
        public Counter createAccumulator() {
            return new Counter();
        }

        public void accumulate(Counter counter, Long value) {
            counter.n++;
        }

        @Override
        public Long getValue(Counter counter) {
            return counter.n;
        }
    }

    public static class Token extends ScalarFunction {
        public String eval(String text) {
            return UUID.randomUUID().toString();
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    @Test
    void oneRunGivesAllThatFlinkRefuses() throws IOException {
        assertFindings(
                folder,
                TABLES + function("adds", OnlyAdds.class),
                "/* a comment",
                "of two lines */ BEGIN STATEMENT SET;",
                "INSERT INTO o",
                "SELECT id, addz(s) FROM k; -- job-refused: did you mean adds?",
                "INSERT INTO o SELECT id, __slice_text__(id, s) FROM k; -- job-refused: Invalid",
                "INSERT INTO o SELECT s, id FROM k; -- job-refused: do not match",
                "END;",
                "INSERT INTO o SELECT adds(id), s FROM k GROUP BY s;",
                "INSERT INTO o SELECT adds(id), s FROM cdc GROUP BY s; -- job-refused: a retract method",
                "INSERT INTO o SELECT adds(id), s FROM deb GROUP BY s; -- job-refused: a retract method",
                "INSERT INTO o SELECT adds(id), s FROM ups GROUP BY s; -- job-refused: a retract method",
                "INSERT INTO o SELECT adds(id), s FROM holo GROUP BY s; -- job-refused: a retract method",
                "INSERT INTO o SELECT adds(id), s FROM k GROUP BY s, TUMBLE(ts, INTERVAL '1' MINUTE);",
                "INSERT INTO o SELECT adds(id), s FROM TABLE(HOP(TABLE k, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '5' MINUTE))"
                        + " GROUP BY s, window_start, window_end; -- job-refused: merge(ACC",
                "INSERT INTO topic SELECT COUNT(*), s FROM k GROUP BY s; -- job-refused: a sink that takes updates",
                "INSERT INTO o SELECT id, nope FROM k; -- job-refused: Column 'nope' not found",
                "INSRT INTO o SELECT id, s FROM k; -- job-refused",
                "CREATE TABLE clicks (id BIGINT) WITH ('connector' = 'kafka');",
                "INSERT INTO o SELECT id, 'a' FROM cliks; -- job-refused: nearly the same",
                "CREATE TABLE broken (id BIGINT s STRING) WITH ('connector' = 'kafka'); -- job-refused: missing comma",
                "INSERT INTO broken SELECT id, s FROM k; -- not-checked: line 21",
                "CREATE FUNCTION gone AS '" + Token.class.getName() + "s'; -- job-refused: has no class",
                "INSERT INTO o SELECT id, gone(s) FROM k; -- not-checked: line 23",
                "SET 'pipeline.name' = 'a' SET 'b' = 'c'; -- job-refused: semicolon");
    }

    @Test
    void notDeterministicOnlyWhereItHarms() throws IOException {
        assertFindings(
                folder,
                TABLES + function("token", Token.class),
                "CREATE VIEW v AS SELECT id, UPPER(token(s)) AS s FROM cdc;",
                "INSERT INTO o SELECT * FROM v; -- not-deterministic-update: PRIMARY KEY",
                "INSERT INTO ups SELECT * FROM v;",
                "INSERT INTO ups SELECT id, s FROM cdc WHERE token(s) > 'a'; -- not-deterministic-update",
                "INSERT INTO o SELECT COUNT(*), token(s) FROM k GROUP BY s; -- not-deterministic-update",
                "INSERT INTO o SELECT id, token(s) FROM k;",
                "INSERT INTO o SELECT id, __slice_text__(s, 1) FROM cdc;",
                "SET 'execution.runtime-mode' = 'batch';",
                "INSERT INTO topic SELECT COUNT(*), token(s) FROM topic GROUP BY s;",
                "RESET 'execution.runtime-mode';",
                "INSERT INTO topic SELECT COUNT(*), s FROM topic GROUP BY s; -- job-refused");
    }

    @Test
    void whatNeedsThePlatformIsNotChecked() throws IOException {
        assertFindings(
                folder,
                TABLES + "ADD JAR 'oss://bucket/a.jar'; SHOW TABLES;",
                "CREATE TEMPORARY FUNCTION __slice_text__ AS '__scalar__.__SliceText__' USING JAR 'oss://bucket/a.jar';",
                "CREATE CATALOG lake WITH ('type' = 'paimon'); -- not-checked: CREATE CATALOG",
                "INSERT INTO o SELECT id, s FROM lake.db.events; -- not-checked: lake",
                "INSERT INTO lake.db.events SELECT id, s FROM k; -- not-checked",
                "INSERT INTO o SELECT id, s FROM made_in_the_console; -- not-checked",
                "CREATE TABLE lake.db.t (a INT); -- not-checked",
                "CREATE TEMPORARY TABLE twin WITH ('a' = 'b') LIKE lake.db.events; -- not-checked",
                "CREATE TABLE IF NOT EXISTS mirror WITH ('a' = 'b') AS TABLE mysql.db.t; -- not-checked",
                "CREATE DATABASE IF NOT EXISTS d AS DATABASE mysql.db INCLUDING ALL TABLES; -- not-checked: VVR",
                "INSERT INTO o SELECT id, s FROM k WHERE id > $" + "{least}; -- not-checked",
                "INSERT INTO o SELECT id, KEYVALUE(s, ';', '=', 'a') FROM k; -- not-checked: VVR",
                "CREATE FUNCTION py AS 'a.b' LANGUAGE PYTHON; -- not-checked",
                "CREATE FUNCTION other AS 'org.other.F'; -- not-checked: not in this jar",
                "INSERT INTO o SELECT id, py(s) FROM k; -- not-checked: line 13",
                "INSERT INTO o SELECT id, other(s) FROM k; -- not-checked: line 14",
                "INSERT INTO o SELECT id, lake.db.f(s) FROM k; -- not-checked",
                "SELECT k.id FROM k JOIN topic FOR SYSTEM_TIME AS OF PROCTIME() t ON k.id = t.id; -- not-checked: VVR",
                "CREATE TABLE old_style (id BIGINT) WITH ('connector.type' = 'kafka'); SELECT * FROM old_style;",
                "SET 'table.exec.state.ttl' = '$" + "{ttl}'; INSERT INTO o SELECT COUNT(*), s FROM k GROUP BY s;",
                "USE CATALOG lake; -- not-checked",
                "INSERT INTO o SELECT id, __slice_text__(s, 1) FROM k;");
    }

    @Test
    void badFilesAreNamed() throws IOException {
        Path file = folder.resolve("job.sql");
        String report = JobFindings.of(Files.write(file, "SELECT '\u7eff\u8336'".getBytes("GBK")));
        assertTrue(report.contains("job-unreadable") && report.contains("job.sql, line 1: this is not UTF-8"), report);
        report = JobFindings.of(Files.write(file, Arrays.asList("SELECT 1;", "SELECT 'a;")));
        assertTrue(report.contains("job.sql, line 2: ' is never closed"), report);
        assertFindings(folder, "-- nothing yet");
    }

    @Test
    void parametersInBothForms() throws IOException {
        Path file = Files.write(
                folder.resolve("job.sql"),
                Arrays.asList(
                        "SET 'pipeline.global-job-parameters.zone' = 'x'; SET 'pipeline.global-job-parameters' = 'a:b'; SELECT 1;",
                        "SET 'pipeline.global-job-parameters' = 'a:b:secret:,,c';"));
        String report = JobFindings.of(file);
        assertTrue(report.matches("(?s).*job-parameters-dropped[^\n]*zone.*"), report);
        assertTrue(report.contains("Flink cannot read the map"), report);
        assertFalse(report.contains("secret"), report);
    }
}
