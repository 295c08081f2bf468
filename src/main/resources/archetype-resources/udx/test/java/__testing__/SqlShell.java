// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

/** Behind {@code mvn -Psql}: starts Flink's own SQL client on an embedded cluster, with the jar loaded. */
public final class SqlShell {
    private SqlShell() {}

    /** Runs inside Maven. The arguments are the jar and the client's JVM options. */
    public static void main(String[] args) {
        Tool.call("shell.Shell.run", SqlShell.class, "__support__", args);
    }
}
