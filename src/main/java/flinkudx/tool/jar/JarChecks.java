package flinkudx.tool.jar;

import flinkudx.tool.model.Inputs;
import flinkudx.tool.model.Steps;
import flinkudx.tool.report.Findings;
import java.nio.file.Path;
import java.util.jar.JarFile;

/** The checks of what the jar holds. */
public final class JarChecks {
    private JarChecks() {}

    public static void run(Inputs inputs, Path jar, Steps steps, Findings findings) throws InterruptedException {
        steps.run("the jar", () -> {
            try (JarFile file = new JarFile(jar.toFile(), false)) {
                new JarRules(file, inputs, findings).check();
                new ServiceRules(file, inputs, findings).check();
            }
        });
    }
}
