package flinkudx.tool.local;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.table.api.TableResult;

/** One embedded Flink for all tests, because starting one takes longer than running a job. It ends with the JVM. */
public final class Cluster {
    private static CompletableFuture<Integer> port;
    private static volatile MiniCluster cluster;

    private Cluster() {}

    /** Starts it in the background, so that the caller can load the planner meanwhile. */
    public static synchronized CompletableFuture<Integer> start() {
        if (port == null) {
            port = CompletableFuture.supplyAsync(Cluster::run);
        }
        return port;
    }

    /** Sends jobs to the cluster. Old Flink versions ignore the target, and start a cluster for each job. */
    public static Map<String, String> target() {
        Map<String, String> settings = local();
        settings.put("execution.target", "remote");
        settings.put("rest.port", start().join().toString());
        return settings;
    }

    /** Gives what {@code ending} gives when the job has ended, and cancels a job that takes too long. */
    public static <T> T await(TableResult job, Callable<T> ending, Duration limit, String hint) {
        FutureTask<T> result = new FutureTask<>(() -> {
            job.getJobClient().ifPresent(Cluster::waitIfShort);
            return ending.call();
        });
        Thread reader = new Thread(result, "query");
        reader.setDaemon(true);
        reader.start();
        try {
            return result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw Failures.of(hint + "The job failed", e);
        } catch (TimeoutException | InterruptedException e) {
            job.getJobClient().ifPresent(JobClient::cancel);
            throw new AssertionError("The query did not end within " + limit.toMillis() + " ms. Does a function block,"
                    + " or an async eval leave its future open? If it is only slow, use within(...).");
        }
    }

    /** Flink's client polls, which takes longer than most tests' jobs. One with many rows ends only if they are read. */
    private static void waitIfShort(JobClient job) {
        CompletableFuture<?> ended = cluster.requestJobResult(job.getJobID());
        try {
            ended.get(1, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            // The client takes over, and reports any failure.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Keeps a cluster on this machine, and off the network. */
    private static Map<String, String> local() {
        Map<String, String> settings = new HashMap<>();
        for (String key : new String[] {
            "rest.address",
            "rest.bind-address",
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host"
        }) {
            settings.put(key, "127.0.0.1");
        }
        settings.put("parallelism.default", "1");
        // With checkpoints on, Flink would restart a failed job for ever, and never show its exception.
        settings.put("restart-strategy", "none");
        // A library on the tests' class path may keep the class loader of a job that has ended.
        settings.put("classloader.check-leaked-classloader", "false");
        // The deeper level reads the JDK's private fields, which JDK 17 refuses to an older Flink.
        settings.put("pipeline.closure-cleaner-level", "TOP_LEVEL");
        return settings;
    }

    private static int run() {
        Configuration configuration = new Configuration();
        local().forEach(configuration::setString);
        configuration.setString("rest.bind-port", "0");
        configuration.setString("taskmanager.memory.managed.size", "2 gb");
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setNumSlotsPerTaskManager(8)
                .build());
        try {
            cluster.start();
            // Removes its temporary files.
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> cluster.closeAsync().join()));
            return cluster.getRestAddress().get().getPort();
        } catch (Exception e) {
            throw new IllegalStateException("The embedded Flink did not start", e);
        }
    }
}
