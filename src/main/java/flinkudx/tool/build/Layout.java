package flinkudx.tool.build;

import flinkudx.tool.model.Request;
import flinkudx.tool.model.Request.Key;
import java.io.IOException;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a generated project keeps what the checks read. */
public final class Layout {
    public static final String ACCEPTED = "src/test/resources/accepted-findings.txt";

    private Layout() {}

    public static boolean isGenerated(Path project) {
        return Files.exists(project.resolve("udx/origin.properties"));
    }

    /** The folder of the reports, with a folder in it for each run. */
    public static Path reports(Path build) {
        return build.resolve("udx-checks");
    }

    public static Request request(Path project) {
        return new Request()
                .with(Key.BASE, project)
                .with(Key.POM, project.resolve("pom.xml"))
                .withAll(Key.SOURCES, Arrays.asList(project.resolve("src/main/java"), project.resolve("src/test/java")))
                .with(Key.SUPPORT_SOURCES, project.resolve("udx/main/java"))
                .withAll(
                        Key.RESOURCES,
                        Arrays.asList(project.resolve("src/main/resources"), project.resolve("udx/main/resources")))
                .with(Key.REGISTER, project.resolve("sql/register.sql"))
                .with(Key.SETTINGS, project.resolve("sql/settings.sql"))
                .with(Key.LOOKUP_TABLES, project.resolve("sql/lookup_tables.sql"))
                .with(Key.VARIABLES, project.resolve("sql/variables.properties"))
                .with(Key.JOBS, project.resolve("sql/jobs"))
                .with(Key.CASES, project.resolve("sql/examples"))
                .with(Key.ACCEPTED, project.resolve(ACCEPTED));
    }

    /** Reads the NAME=VALUE that the pom gives a step, and leaves out those that are not set. */
    public static Map<String, String> settings(List<String> arguments) {
        Map<String, String> settings = new HashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            // Maven leaves the name of a property that is not set.
            if (!parts[1].matches("\\W\\{[\\w.]+}|\\s*")) {
                settings.put(parts[0], parts[1].trim());
            }
        }
        return settings;
    }

    /** The class path that exec:java gives a step of the build. */
    public static List<Path> classPathOfStep() {
        return Arrays.stream(((URLClassLoader) Thread.currentThread().getContextClassLoader()).getURLs())
                .map(entry -> Paths.get(URI.create(entry.toString())))
                .collect(Collectors.toList());
    }

    /**
     * The jar to upload. A plugin that packs the libraries either replaces the plain jar or writes another after it, so
     * this is the newest.
     */
    public static Path finalJar(Path plain) throws IOException {
        try (Stream<Path> files = Files.list(plain.getParent())) {
            return files.filter(file ->
                            file.getFileName().toString().matches("(?!original-).*(?<!-sources|-javadoc|-tests)\\.jar"))
                    .filter(file ->
                            file.toFile().lastModified() > plain.toFile().lastModified())
                    .max(Comparator.comparing(file -> file.toFile().lastModified()))
                    .orElse(plain);
        }
    }
}
