// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

/** What pom.xml runs before the tests, and again once the jar is built. */
public final class BuildStep {
    private BuildStep() {}

    public static void main(String[] arguments) {
        Tool.call("build.Checks.step", BuildStep.class, "__shaded__", arguments);
    }
}
