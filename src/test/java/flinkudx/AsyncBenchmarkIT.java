package flinkudx;

import static flinkudx.BenchmarkIT.median;
import static flinkudx.BenchmarkIT.report;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures the speed and the heap of remote calls. See docs/performance.md. */
@Tag("benchmark")
class AsyncBenchmarkIT {
    private static final int RUNS = Integer.getInteger("runs", 3);
    /** Each group has its limit first. The number is that of the calls in flight. */
    private static final String[][] GROUPS = {
        {"timer@200", "jdk@200", "call@200", "join@200", "join-oauth2@200"},
        {"join-at-once@200", "join-cached@200", "call-cached@200"},
        {"timer@1000", "call-bulk@1000", "join-bulk@1000"}
    };

    private final Maven maven = new Maven();

    @Test
    void speedAndHeap(@TempDir Path folder) throws Exception {
        Project project = maven.generate(folder, "-DflinkVersion=2.3");
        project.overlay("benchmark", "bulk");
        maven.run(project.folder, "package", "-DskipTests");
        maven.environment.put(
                "CLASSPATH",
                String.join(
                        File.pathSeparator,
                        project.jar().toString(),
                        "target/test-classes",
                        "limit",
                        maven.classPath(project.folder)));
        try (Service service = new Service()) {
            // The routes take turns, so that a slow spell of the machine falls on all. The first round warms the JVM.
            List<String> jobs = new ArrayList<>();
            Collections.nCopies(RUNS + 1, GROUPS).stream()
                    .flatMap(Arrays::stream)
                    .forEach(group -> Collections.addAll(jobs, group));
            List<String[]> lines = load(project, service, "speed", jobs);
            assertEquals(2 * 1000 * (RUNS + 1), service.lowIds.get(), "Each cached job asks once for each of its keys");
            for (String[] group : GROUPS) {
                for (String route : group) {
                    List<Double> rates = column(lines, route, 2);
                    report(
                            "%-17s %7.0f rows/s (%.0f to %.0f)  %3.0f%% of %-16s  %5.1f us CPU/row  %5.0f bytes/row",
                            route,
                            median(rates),
                            Collections.min(rates),
                            Collections.max(rates),
                            100 * median(rates) / median(column(lines, group[0], 2)),
                            group[0],
                            median(column(lines, route, 3)),
                            median(column(lines, route, 4)));
                }
            }
            for (String[] line : load(project, service, "memory", Arrays.asList("up", "late", "down"))) {
                report("service %-4s  heap after 15,000 keys %s MB, after 150,000 %s MB", line[1], line[2], line[3]);
            }
        }
    }

    private static List<Double> column(List<String[]> lines, String route, int column) {
        return lines.stream()
                .filter(line -> line[1].equals(route))
                .skip(1)
                .map(line -> Double.valueOf(line[column]))
                .collect(Collectors.toList());
    }

    /** Runs the jobs in one new JVM, and gives its figures without the policy's warnings. */
    private List<String[]> load(Project project, Service service, String measure, List<String> jobs) throws Exception {
        List<String> command = new ArrayList<>(Arrays.asList(Maven.JAVA, "com.acme.Load", service.url(), measure));
        command.addAll(jobs);
        return Arrays.stream(maven.exec(project.folder, true, command.toArray(new String[0]))
                        .split("\\R"))
                .filter(line -> line.startsWith("figures "))
                .map(line -> line.split(" "))
                .collect(Collectors.toList());
    }
}
