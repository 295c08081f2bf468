package flinkudx;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times generating and packaging against Flink's quickstart. See docs/performance.md. */
@Tag("benchmark")
class BenchmarkIT {
    private static final int RUNS = Integer.getInteger("runs", 5);

    private final Maven maven = new Maven();

    @TempDir
    Path folder;

    BenchmarkIT() {
        // As a user runs it.
        maven.environment.put("MAVEN_OPTS", "");
    }

    static void report(String format, Object... values) {
        System.out.println("BENCHMARK " + String.format(Locale.ROOT, format, values));
    }

    static double median(List<Double> values) {
        return values.stream().sorted().collect(Collectors.toList()).get(values.size() / 2);
    }

    @Test
    void loop() throws Exception {
        List<Double> quickstart = new ArrayList<>();
        List<Double> skipping = new ArrayList<>();
        List<Double> testing = new ArrayList<>();
        List<Double> checking = new ArrayList<>();
        List<Double> starting = new ArrayList<>();
        Project twenty = ChecksBenchmarkIT.withFunctions(maven, fresh(), 20);
        maven.run(twenty.folder, "package", "-DskipTests");
        maven.exec(folder, true, "git", "clone", Maven.CHECKOUT.toUri().toString(), "clone");
        // The first round downloads, and is dropped.
        for (int run = 0; run <= RUNS; run++) {
            quickstart.add(time(() -> maven.run(quickstart().folder, "package")));
            skipping.add(time(() -> maven.run(maven.generate(fresh()).folder, "package", "-DskipTests")));
            testing.add(time(() -> maven.run(maven.generate(fresh()).folder, "package")));
            checking.add(time(() -> maven.run(fresh(), CheckGoalIT.CHECK, "-Djar=" + twenty.jar())));
            maven.exec(folder.resolve("clone"), true, "git", "clean", "-xdf");
            starting.add(time(() -> maven.run(
                    folder.resolve("clone"),
                    "-Pnew",
                    "-DgroupId=com.acme",
                    "-DartifactId=my-udfs",
                    "-DoutputDirectory=" + fresh())));
        }
        double base = median(quickstart.subList(1, RUNS + 1));
        double fast = median(skipping.subList(1, RUNS + 1));
        double full = median(testing.subList(1, RUNS + 1));
        report(
                "loop  quickstart %.1f s  -DskipTests %.1f s = %.2f x  with tests %.1f s = %.2f x",
                base, fast, fast / base, full, full / base);
        double check = median(checking.subList(1, RUNS + 1));
        report(
                "check of 20 functions %.1f s = %.2f x  -Pnew in a clean clone %.1f s",
                check, check / base, median(starting.subList(1, RUNS + 1)));
    }

    private Project quickstart() throws Exception {
        return maven.generate(
                fresh(),
                "-DarchetypeGroupId=org.apache.flink",
                "-DarchetypeArtifactId=flink-quickstart-java",
                "-DarchetypeVersion=2.3.0");
    }

    private Path fresh() throws IOException {
        return Files.createTempDirectory(folder, "run");
    }

    private static double time(Callable<?> work) throws Exception {
        long start = System.nanoTime();
        work.call();
        return (System.nanoTime() - start) / 1e9;
    }
}
