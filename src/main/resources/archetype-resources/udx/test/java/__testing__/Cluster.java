// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.table.api.TableResult;

/** One embedded Flink for all tests. It ends with the JVM. */
final class Cluster {
    private Cluster() {}

    /** Starts it in the background, so that the caller can load the planner meanwhile. */
    static void start() {
        Tool.call("local.Cluster.start");
    }

    /** The settings that send jobs to it. */
    static Map<String, String> target() {
        return Tool.call("local.Cluster.target");
    }

    /** Gives what {@code ending} gives when the job has ended, and cancels a job that takes too long. */
    static <T> T await(TableResult job, Callable<T> ending, Duration limit, String hint) {
        return Tool.call("local.Cluster.await", job, ending, limit, hint);
    }

    /** Cuts Flink's pages of stack trace down to the cause, and to the lines of this project. */
    static AssertionError failure(String what, Throwable failure) {
        return Tool.call("local.Failures.of", what, failure);
    }
}
