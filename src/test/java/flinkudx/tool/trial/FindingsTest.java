package flinkudx.tool.trial;

import flinkudx.tool.Sample;
import flinkudx.tool.model.Request;
import flinkudx.tool.report.ConsoleText;
import flinkudx.tool.report.Summary;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the overlays with faults on the newest Flink. ChecksIT builds them on older ones. */
class FindingsTest {
    private static final Path OVERLAYS = Paths.get("src/test/resources/overlays");

    @Test
    void oneRunFindsEveryKindAndSparesTheLookAlikes(@TempDir Path folder) throws Exception {
        Sample sample = new Sample(folder);
        for (String overlay : new String[] {"faults", "async-faults", "trials", "unruly"}) {
            sample.sources(OVERLAYS.resolve(overlay + "/src/main/java"));
        }
        for (String name : new String[] {"SliceText", "SplitPair"}) {
            sample.source("com.acme." + name, "public class " + name + " extends com.acme.trials.Fine.Echo {}");
        }
        FileUtils.copyDirectory(
                OVERLAYS.resolve("trials/src/main/resources").toFile(),
                folder.resolve("classes").toFile());
        sample.request
                .with(
                        Request.Key.REGISTER,
                        OVERLAYS.resolve("faults/sql/register.sql").toAbsolutePath())
                .with(
                        Request.Key.ACCEPTED,
                        OVERLAYS.resolve("faults/src/test/resources/accepted-findings.txt")
                                .toAbsolutePath());

        String log = ConsoleText.of(new Summary(Collections.singletonMap("", sample.check()), true, false), "a file");

        ExpectedFindings.assertShown(ExpectedFindings.read("every-line", "newer-lines", "unruly"), log);
    }
}
