package flinkudx.tool.trial;

import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Causes;
import flinkudx.tool.model.Columns;
import flinkudx.tool.model.Kinds;
import flinkudx.tool.model.Loader;
import flinkudx.tool.model.Members;
import flinkudx.tool.model.Signature;
import flinkudx.tool.report.CommonRule;
import flinkudx.tool.report.Findings;
import flinkudx.tool.report.TrialRule;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Has Flink plan and compile a call of each signature. */
final class CallPlans {
    /** What only the function can cause. Any other refusal may be about the query that is made up here. */
    private static final Pattern FAULT = Pattern.compile(
            "(?s)Could not find an implementation method.*|No matching \\w+ methods? found.*"
                    + "|Given parameters of function.*|Line \\d+, Column \\d+.*|.*does not implement.*|Type is not supported.*");

    private final Loader loader;
    private final Findings findings;

    CallPlans(Loader loader, Findings findings) {
        this.loader = loader;
        this.findings = findings;
    }

    void check(String className, String sqlName) throws Exception {
        if (Kinds.is(Members.load(className), "ProcessTableFunction")) {
            findings.add(CommonRule.NOT_TRIED.of(
                    className, "A process table function needs a table and state. Give it a SQL test."));
            return;
        }
        if (Kinds.is(Members.load(className), "SpecializedFunction")) {
            findings.add(CommonRule.NOT_TRIED.of(
                    className, "The planner makes the function that runs. Give it a SQL test."));
            return;
        }
        Subject subject = new Subject(loader, className, sqlName, Collections.emptyList());
        Class<? extends UserDefinedFunction> type = subject.function.getClass();
        if (Kinds.is(type, "AsyncTableFunction")
                && EnvironmentInformation.getVersion().matches("(1\\.\\d+|2\\.[01])\\..*")) {
            // Only a lookup table can call it.
            return;
        }
        TableEnvironment flink = Loader.planner();
        String name = "udx_function";
        flink.executeSql("CREATE TEMPORARY SYSTEM FUNCTION " + name + " AS '" + className + "'");
        // Two phases make Flink call merge.
        for (String setting :
                new String[] {"enabled=" + Kinds.is(type, "AggregateFunction"), "allow-latency=1 s", "size=10"}) {
            flink.getConfig()
                    .getConfiguration()
                    .setString("table.exec.mini-batch." + setting.split("=")[0], setting.split("=")[1]);
        }
        for (Signature signature : subject.signatures) {
            if (signature.guessed) {
                // A refusal would say nothing about the types that jobs call it with.
                continue;
            }
            try {
                // With no argument the planner runs the function, to fold the constant.
                Watch.call(signature.arguments.isEmpty() ? sqlName + "()" : null, 6 * Watch.CALL_SECONDS, () -> {
                    Columns.compile(query(flink, type, name, signature));
                    return null;
                });
            } catch (RuntimeException e) {
                report(className, sqlName + signature, name, e);
            }
        }
        if (Watch.refusal() != null) {
            findings.add(CommonRule.NOT_TRIED.of(className, Watch.refusal().reason()));
        }
    }

    private static Table query(TableEnvironment flink, Class<?> type, String name, Signature signature) {
        boolean retracts = Kinds.is(type, "AggregateFunction") && signature.method(type, "retract") != null;
        String rows =
                retracts ? "(SELECT CAST(COUNT(*) AS INT) AS k FROM " + Columns.ROWS + " GROUP BY k)" : Columns.ROWS;
        String input = "SELECT k" + Columns.of(flink, signature.arguments) + " FROM " + rows;
        List<String> columns = IntStream.range(0, signature.arguments.size())
                .mapToObj(i -> "c" + i)
                .collect(Collectors.toList());
        String call = name + "(" + String.join(", ", columns) + ")";
        if (Kinds.is(type, "TableAggregateFunction")) {
            Object[] arguments = columns.stream().map(Expressions::$).toArray();
            return flink.sqlQuery(input)
                    .flatAggregate(Expressions.call(name, arguments))
                    .select(Expressions.$("*"));
        } else if (Kinds.is(type, "TableFunction") || Kinds.is(type, "AsyncTableFunction")) {
            return flink.sqlQuery("SELECT r.* FROM (" + input + ") AS t, LATERAL TABLE(" + call + ") AS r");
        }
        return flink.sqlQuery(
                "SELECT " + call + " FROM (" + input + ")" + (Kinds.isAggregate(type) ? " GROUP BY k" : ""));
    }

    /** Throws any failure that is not Flink's judgement of the call, since then this check has not been made. */
    private void report(String className, String call, String name, RuntimeException failure) {
        failure.printStackTrace();
        Optional<String> fault = ExceptionUtils.getThrowableList(failure).stream()
                .filter(cause -> cause.getClass().getName().matches("org\\.(apache\\.flink|codehaus)\\..*"))
                .map(cause -> String.valueOf(cause.getMessage()))
                .filter(message -> FAULT.matcher(message).matches())
                .reduce((outer, inner) -> inner);
        if (fault.isPresent()) {
            findings.add(TrialRule.NOT_PLANNED.of(
                    className,
                    "Flink cannot plan " + call + ": "
                            + Causes.line(fault.get().replaceAll(" (in class '\\S+' )?for function '" + name + "'", ""))
                            + "."));
        } else if (!call.endsWith("()") && Watch.refusal() == null) {
            Throwable root = Causes.root(failure);
            if (!root.getClass().getName().matches("org\\.apache\\.(flink|calcite)\\..*")) {
                throw failure;
            }
            findings.add(CommonRule.NOT_CHECKED.of(
                    className, "No call of " + call + " could be planned here: " + Causes.show(root) + "."));
        }
    }
}
