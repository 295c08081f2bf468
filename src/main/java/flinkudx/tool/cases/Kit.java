package flinkudx.tool.cases;

import flinkudx.tool.model.Api;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.apache.flink.types.Row;

/**
 * The test kit of a project, with its stand-ins. The tool's own copy of the kit would start a second cluster, so cases
 * call the project's classes, by name.
 */
final class Kit implements AutoCloseable {
    private final Class<?> sql;
    private final Path tests;
    private final StandIns standIns = new StandIns();
    private Map<String, String> parameters;

    /** {@code tests} is the folder of compiled tests, where the stand-ins are. */
    Kit(Class<?> sql, Path tests) {
        this.sql = sql;
        this.tests = tests;
    }

    Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(sql.getName().replaceFirst("\\w+$", name), true, sql.getClassLoader());
    }

    /** Sends the calls of a Sql or a Job to the stand-ins, which start for the first case. */
    Object withStandIns(Object test) throws IOException, ReflectiveOperationException {
        if (parameters == null) {
            parameters = standIns.start(tests, progress -> {});
            standIns.call(type("StandIn"), "beforeAll");
        }
        parameters.forEach((name, value) -> call(test, "parameter", name, value));
        return test;
    }

    /** Fails if a rule of a stand-in has thrown since the last call. */
    void checkStandIns() throws ClassNotFoundException {
        try {
            standIns.call(type("StandIn"), "afterEach");
        } catch (CompletionException e) {
            throw unwrapped(e);
        }
    }

    /** Calls a method of the kit, and throws what that throws. */
    static Object call(Object target, String method, Object... arguments) {
        try {
            return Api.call(target, method, arguments);
        } catch (CompletionException e) {
            throw unwrapped(e);
        }
    }

    private static AssertionError unwrapped(CompletionException e) {
        return e.getCause() instanceof AssertionError
                ? (AssertionError) e.getCause()
                : new AssertionError(e.getCause().getMessage(), e.getCause());
    }

    static List<Row> rows(Object list) {
        return ((List<?>) list).stream().map(Row.class::cast).collect(Collectors.toList());
    }

    @Override
    public void close() {
        standIns.close();
    }
}
