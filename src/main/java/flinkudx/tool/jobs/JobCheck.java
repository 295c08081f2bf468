package flinkudx.tool.jobs;

import __testing__.JobFile;
import __testing__.SqlFile;
import __testing__.SqlFile.Statement;
import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Inputs;
import flinkudx.tool.model.Request.Key;
import flinkudx.tool.report.CommonRule;
import flinkudx.tool.report.Findings;
import flinkudx.tool.report.JobRule;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;

/** Plans one job file. */
final class JobCheck {
    private JobCheck() {}

    static void check(Path file, Inputs inputs, Findings findings) throws ReflectiveOperationException {
        JobFile job;
        try {
            job = new JobFile(
                    file, inputs.request.paths(Key.REGISTER, Key.SETTINGS, Key.LOOKUP_TABLES), inputs.connector());
        } catch (IllegalArgumentException | UncheckedIOException e) {
            findings.add(JobRule.JOB_UNREADABLE.of(SqlFile.name(file), e.getMessage()));
            return;
        }
        JobRefusals refusals = new JobRefusals(job, inputs, findings);
        for (Statement statement : job.setup()) {
            try {
                job.take(statement);
                refusals.defined(statement, true);
            } catch (RuntimeException e) {
                // The checks of register.sql and lookup_tables.sql report it.
                refusals.missing(statement);
            }
        }
        boolean reported = false;
        for (Statement statement : job.statements()) {
            Watch.progress();
            try {
                Optional<Operation> query = job.take(statement);
                refusals.defined(statement, false);
                query.ifPresent(operation -> plan(job, statement, operation, inputs, findings));
                if (query.isPresent() && !reported && !job.dropped().isEmpty()) {
                    reported = true;
                    findings.add(JobRule.JOB_PARAMETERS_DROPPED.of(
                            SqlFile.name(file),
                            "pipeline.global-job-parameters is set as a map, and these with dotted keys: "
                                    + String.join(", ", job.dropped()) + "."));
                }
            } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
                refusals.report(statement, e);
            }
        }
    }

    private static void plan(JobFile job, Statement statement, Operation operation, Inputs inputs, Findings findings) {
        Operation query = operation;
        if (JobFile.created(statement).isPresent()) {
            // CREATE TABLE AS SELECT: its table is made, and its query planned.
            job.define(JobPlan.tableOf(operation));
            query = operation instanceof ModifyOperation ? ((ModifyOperation) operation).getChild() : null;
        }
        if (query instanceof ModifyOperation || query instanceof QueryOperation) {
            new JobRules(job, JobRefusals.subject(statement, 0), inputs, findings)
                    .check(JobPlan.of(job.flink(), query));
        } else {
            findings.add(CommonRule.NOT_CHECKED.of(
                    JobRefusals.subject(statement, 0), "Flink cannot plan this kind of statement without running it."));
        }
    }
}
