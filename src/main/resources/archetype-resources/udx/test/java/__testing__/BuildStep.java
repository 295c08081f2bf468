// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

import java.nio.file.Paths;
import java.util.Arrays;

/** What pom.xml runs before the tests, and again once the jar is built. */
public final class BuildStep {
    private BuildStep() {}

    public static void main(String[] arguments) {
        Arrays.stream(arguments)
                .filter(each -> each.startsWith("project="))
                .forEach(each -> Tool.project = Paths.get(each.substring(8)));
        Tool.call("build.Checks.step", BuildStep.class, "__shaded__", arguments);
    }
}
