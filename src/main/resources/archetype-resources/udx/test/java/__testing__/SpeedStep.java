// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

/** Behind {@code mvn -Pspeed}: measures a call of each function in the jar. */
public final class SpeedStep {
    private SpeedStep() {}

    public static void main(String[] arguments) {
        Tool.call("speed.Speed.run", (Object) arguments);
    }
}
