// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

import __testing__.SqlFile.Statement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.types.Row;

/**
 * Runs a file of sql/jobs, unchanged, on a real Flink. Stand-ins take the place of its sources and sinks.
 *
 * <pre>
 * job("orders.sql")
 *         .given("orders", row(1L, "tea"), row(2L, null))
 *         .sink("totals")
 *         .returns(row("tea", 1L));
 * </pre>
 */
public final class Job {
    private final Path file;
    private final Map<String, Function<JobColumns, List<Row>>> inputs = new LinkedHashMap<>();
    private final Map<String, String> options = new LinkedHashMap<>();
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final Variables variables = new Variables();
    private final List<String> statements = new ArrayList<>();
    private final Set<String> read = new TreeSet<>();
    private Duration limit = Duration.ofSeconds(60);
    private Settings settings;
    private JobTables tables;
    private boolean ran;

    private Job(Path file) {
        this.file = file;
    }

    /** Takes a path from sql/jobs, or from the project's folder. */
    public static Job job(String file) {
        Path inJobs = JobFile.FOLDER.resolve(file);
        Path inProject = SqlFile.PROJECT.resolve(file);
        if (!Files.isRegularFile(inJobs) && !Files.isRegularFile(inProject)) {
            throw new AssertionError("There is no job file " + inJobs);
        }
        return new Job(Files.isRegularFile(inJobs) ? inJobs : inProject);
    }

    /** Gives the rows of a source or a dimension table: a value for each column but the computed ones, in their order. */
    public Job given(String table, Row... rows) {
        return change(() -> inputs.put(table, columns -> Arrays.asList(rows)));
    }

    /** Takes the rows from a CSV file with a header, or from a JSON-lines file. The path is from the project's folder. */
    public Job givenFile(String table, String path) {
        return change(() -> inputs.put(table, columns -> JobRowFiles.read(SqlFile.PROJECT.resolve(path), columns)));
    }

    /** Gives a variable its value, over what sql/variables.properties says. */
    public Job variable(String name, String value) {
        return change(() -> variables.values.put(name, value));
    }

    /** Sets what {@code FunctionContext.getJobParameter} reads. */
    public Job parameter(String name, String value) {
        return change(() -> parameters.put(name, value));
    }

    /** Sends the calls of a service to its stand-in. */
    public Job using(StandIn service) {
        return change(() -> parameters.putAll(service.parameters()));
    }

    /** Sets a Flink option, over what the files say. */
    public Job set(String key, String value) {
        return change(() -> options.put(key, value));
    }

    /** Runs a statement before the file, such as a CREATE TEMPORARY TABLE for a table that a catalog holds. */
    public Job execute(String statement) {
        return change(() -> statements.add(statement));
    }

    /** Changes how long each INSERT may take, from a minute. */
    public Job within(Duration newLimit) {
        limit = newLimit;
        return this;
    }

    private Job change(Runnable change) {
        change.run();
        ran = false;
        return this;
    }

    /** Runs the job, unless it has run, and gives the final rows of one of its sinks. */
    public Rows sink(String table) {
        return written(table).rows(settings.hint());
    }

    JobSink.Written written(String table) {
        run();
        return tables.written.entrySet().stream()
                .filter(entry -> names(table, entry.getKey()))
                .findFirst()
                .orElseThrow(() -> unknown(
                        "writes",
                        table,
                        tables.written.keySet().stream()
                                .map(ObjectIdentifier::getObjectName)
                                .collect(Collectors.toCollection(TreeSet::new))))
                .getValue();
    }

    private void run() {
        if (ran) {
            return;
        }
        Cluster.start();
        settings = new Settings();
        tables = new JobTables(JobTables.OWN_CONNECTOR, this::rows);
        read.clear();
        // Rows stay in their order, and the embedded cluster has slots enough.
        settings.request("parallelism.default", "1");
        settings.request("table.exec.resource.default-parallelism", "1");
        List<String> definitions = new ArrayList<>(statements);
        definitions.removeIf(settings::request);
        options.forEach(settings::request);
        parameters.forEach(settings::parameter);
        JobFile job = new JobFile(file, SqlFile.SETUP, settings, variables, tables, Cluster::target);
        job.setup().forEach(statement -> run(job, statement));
        definitions.forEach(text -> run(job, new Statement(file.getFileSystem().getPath("execute(...)"), 1, text)));
        job.statements().forEach(statement -> run(job, statement));
        for (String table : inputs.keySet()) {
            if (read.stream().noneMatch(name -> names(table, name))) {
                throw unknown(
                        "reads",
                        table,
                        read.stream()
                                .map(name -> name.replaceFirst(".*\\.", ""))
                                .collect(Collectors.toList()));
            }
        }
        ran = true;
    }

    private void run(JobFile job, Statement statement) {
        TableResult result;
        try {
            String text = statement.text.matches("(?is)(SET|ADD|USE)\\b.*|CREATE.*\\bUSING\\s+JAR.*")
                    ? variables.fill(statement.text)
                    : variables.require(statement.text);
            Operation operation = job.take(statement.with(Tool.call("local.Proctime.rewrite", text)))
                    .orElse(null);
            if (operation == null || operation instanceof QueryOperation) {
                return;
            }
            result = job.flink().executeInternal(operation);
        } catch (JobFile.Elsewhere e) {
            // If the job needs what this statement would have done, a later one fails and names the table.
            return;
        } catch (RuntimeException e) {
            throw Cluster.failure(settings.hint() + statement + " failed at planning", e);
        }
        Cluster.await(result, () -> end(result), limit, settings.hint() + statement + ": ");
    }

    private static Void end(TableResult result) throws Exception {
        result.await();
        return null;
    }

    /** A table with no rows of the test's has those that earlier statements wrote to it. */
    private List<Row> rows(ObjectIdentifier table, JobColumns columns) {
        read.add(table.asSummaryString());
        JobSink.Written written = tables.written.get(table);
        for (String name : inputs.keySet()) {
            if (names(name, table)) {
                List<Row> rows = inputs.get(name).apply(columns);
                rows.forEach(row -> requireFit(name, row, columns));
                return rows;
            }
        }
        if (written == null) {
            String name = table.getObjectName();
            throw new IllegalArgumentException("The job reads " + name + ", and the test gives rows only for "
                    + inputs.keySet() + ". If it is empty, write given(\"" + name + "\"), or in a folder of row"
                    + " files add an empty " + name + ".csv.");
        }
        return written.rows("").list().stream()
                .map(row -> JobColumns.rearrange(row, written.columns.names, columns.names))
                .collect(Collectors.toList());
    }

    private static void requireFit(String table, Row row, JobColumns columns) {
        InputTables.requireFit(row, columns.type(columns.names));
        for (int i = 0; i < row.getArity(); i++) {
            if (row.getField(i) == null
                    && !columns.all.get(i).getDataType().getLogicalType().isNullable()) {
                throw new IllegalArgumentException("The input " + Rows.show(row) + " has NULL in " + table + "."
                        + columns.names.get(i) + ", which is NOT NULL.");
            }
        }
    }

    private static boolean names(String given, ObjectIdentifier table) {
        return names(given, table.asSummaryString());
    }

    private static boolean names(String given, String fullName) {
        return ("." + fullName).endsWith("." + given.trim().replace("`", ""));
    }

    private AssertionError unknown(String verb, String table, Collection<String> known) {
        return new AssertionError(
                SqlFile.name(file) + " " + verb + " no table " + table + ". It " + verb + " " + known + ".");
    }
}
