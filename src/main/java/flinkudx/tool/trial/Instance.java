package flinkudx.tool.trial;

import __testing__.Calls;
import __testing__.SqlFile;
import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Api;
import flinkudx.tool.model.Causes;
import flinkudx.tool.model.Kinds;
import flinkudx.tool.model.Members;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.InstantiationUtil;

/** One slot's copy of a function: serialized, opened, called and closed as Flink does it. */
final class Instance {
    private static final int MOST_ROWS = 200;
    private static final Pattern PARAMETER =
            Pattern.compile("(?is)SET\\s*'pipeline\\.global-job-parameters\\.([^']+)'\\s*=\\s*'(.*)'");

    final UserDefinedFunction function;
    /** The job parameters that it asked for, which are not set and have no default. */
    final Set<String> missing = new CopyOnWriteArraySet<>();
    /** Flink's converters are not for several threads. */
    boolean converts = true;

    private final List<Path> settings;
    private Outcome collecting;

    /** What one call gave. */
    final class Outcome {
        final Subject.Call call;
        Throwable failure;
        Exception misfit;
        boolean fits;
        boolean exits;
        /** An async call's future, until it is complete. */
        CompletableFuture<Object> open;

        private final List<String> rows = new ArrayList<>();

        Outcome(Subject.Call call) {
            this.call = call;
        }

        void add(Object value) {
            if (rows.size() < MOST_ROWS) {
                rows.add(Conversion.show(value));
                Exception problem = converts ? call.conversion.misfit(value) : null;
                misfit = misfit == null ? problem : misfit;
                fits |= value != null && problem == null;
            }
        }

        boolean succeeded() {
            return failure == null && open == null && !exits;
        }

        /** The result, or the kind of failure. */
        String text() {
            if (!succeeded()) {
                return failure == null ? "no answer" : failure.getClass().getSimpleName();
            }
            return rows.isEmpty() ? "no rows" : String.join(", ", rows);
        }
    }

    Instance(Subject subject) throws Exception {
        subject.loader.enter();
        settings = subject.settings;
        function = Watch.call(
                "Serializing it", Watch.SETUP_SECONDS, () -> InstantiationUtil.clone(subject.function, subject.loader));
        if (function instanceof TableFunction) {
            ((TableFunction<?>) function).setCollector(collector(value -> collecting.add(value)));
        }
    }

    private static <T> Collector<T> collector(Consumer<Object> rows) {
        return new Collector<T>() {
            @Override
            public void collect(T row) {
                rows.accept(row);
            }

            @Override
            public void close() {}
        };
    }

    /** Opens it with the job parameters of the settings file. */
    Instance open() throws Exception {
        Map<String, String> parameters = new HashMap<String, String>() {
            private static final long serialVersionUID = 1L;

            @Override
            public String getOrDefault(Object key, String fallback) {
                if (!containsKey(key) && StringUtils.isEmpty(fallback)) {
                    missing.add(String.valueOf(key));
                }
                return super.getOrDefault(key, fallback);
            }
        };
        for (Path file : settings) {
            SqlFile.statements(file).stream()
                    .map(PARAMETER::matcher)
                    .filter(Matcher::matches)
                    .forEach(set -> parameters.put(set.group(1), set.group(2).replace("''", "'")));
        }
        return Watch.call("open", Watch.SETUP_SECONDS, () -> {
            function.open(Calls.context(parameters));
            return this;
        });
    }

    void close() throws Exception {
        Watch.call("close", Watch.SETUP_SECONDS, () -> {
            function.close();
            return null;
        });
    }

    /** Makes the calls until the time is up or the guard refuses something, and waits for their futures. */
    List<Outcome> callAll(List<Subject.Call> calls, long millis) throws Exception {
        List<Outcome> outcomes = new ArrayList<>();
        long start = 0;
        for (Subject.Call call : calls) {
            outcomes.add(attempt(call, call.sql(), outcome -> invoke(call, outcome)));
            // The first call loads classes.
            start = outcomes.size() == 1 ? System.nanoTime() : start;
            if (Watch.refusal() != null || TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) > millis) {
                break;
            }
        }
        awaitFutures(outcomes);
        return outcomes;
    }

    /** Runs the function's code, and keeps what it throws. */
    Outcome attempt(Subject.Call call, String doing, Consumer<Outcome> work) throws Exception {
        Outcome outcome = new Outcome(call);
        Watch.call(doing, Watch.CALL_SECONDS, () -> {
            try {
                work.accept(outcome);
            } catch (CompletionException e) {
                outcome.failure = Causes.unwrap(e);
                outcome.open = null;
            }
            return null;
        });
        outcome.exits = Watch.takeExit();
        return outcome;
    }

    private void invoke(Subject.Call call, Outcome outcome) {
        if (Kinds.isAggregate(function.getClass())) {
            Object accumulator = Api.call(function, "createAccumulator");
            call.invoke(call.method, function, accumulator);
            read(accumulator, outcome);
        } else if (Kinds.isAsync(function.getClass())) {
            outcome.open = new CompletableFuture<>();
            call.invoke(call.method, function, outcome.open);
        } else if (function instanceof TableFunction) {
            collecting = outcome;
            call.invoke(call.method, function, null);
        } else {
            outcome.add(call.invoke(call.method, function, null));
        }
    }

    /** Adds an aggregate's result to the outcome. */
    void read(Object accumulator, Outcome outcome) {
        if (!(function instanceof TableAggregateFunction)) {
            outcome.add(Api.call(function, "getValue", accumulator));
        } else if (!Members.methods(function.getClass(), "emitValue").isEmpty()) {
            Api.call(function, "emitValue", accumulator, collector(outcome::add));
        }
    }

    /** Waits for as long as answers keep coming. */
    private void awaitFutures(List<Outcome> outcomes) throws InterruptedException {
        for (int idle = 0; idle < Watch.CALL_SECONDS * 100 && Watch.refusal() == null; idle++) {
            for (Outcome outcome : outcomes) {
                if (outcome.open != null && outcome.open.isDone()) {
                    take(outcome);
                    idle = 0;
                }
            }
            if (outcomes.stream().allMatch(outcome -> outcome.open == null)) {
                return;
            }
            Thread.sleep(10);
        }
    }

    private void take(Outcome outcome) {
        try {
            Object result = outcome.open.join();
            boolean isRows = function instanceof AsyncTableFunction && result instanceof Collection;
            (isRows ? (Collection<?>) result : Collections.singleton(result)).forEach(outcome::add);
        } catch (CompletionException | CancellationException e) {
            outcome.failure = Causes.unwrap(e);
        }
        outcome.open = null;
    }
}
