package __support__;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each package of the support code may know. */
class LayersTest {
    private static final Path SUPPORT = Paths.get("src/main/resources/archetype-resources/udx/main/java/__support__");

    /** Each may name only those before it, so there is no cycle. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "internal/policy; ; org\\.apache\\.hc|flink\\.table\\.(?!functions\\.FunctionContext)",
                "internal/http; policy; flink\\.table",
                "internal/lookup; policy; org\\.apache\\.hc",
                "internal; policy|http; org\\.apache\\.hc|flink\\.table",
                ".; policy|http|lookup; org\\.apache\\.hc|caffeine"
            })
    void packageKnowsOnlyWhatLiesBelowIt(String folder, String below, String libraries) throws IOException {
        Pattern barred = Pattern.compile(libraries + "|getStackTrace|__support__\\.(?!internal\\.(" + below + ")\\.)");
        File[] files = SUPPORT.resolve(folder).toFile().listFiles(File::isFile);
        assertTrue(files.length > 0);
        for (File file : files) {
            for (String line : Files.readAllLines(file.toPath())) {
                assertFalse(
                        !line.contains("__support__." + folder.replace('/', '.')
                                        + (line.startsWith("package") ? ";" : ".Failure."))
                                && barred.matcher(line).find(),
                        file + ": " + line);
            }
        }
    }

    @Test
    void supportHoldsOnlyWhatUsersCall() {
        assertEquals(
                "[Bulk.java, Call.java, CallPolicy.java, Reply.java, ServiceCall.java, ServiceClient.java, ServiceException.java, __ConnectorFactory__.java, internal]",
                new TreeSet<>(Arrays.asList(SUPPORT.toFile().list())).toString());
        assertEquals(
                "[SettingsCheck.java, http, lookup, policy]",
                new TreeSet<>(Arrays.asList(SUPPORT.resolve("internal").toFile().list())).toString());
    }
}
