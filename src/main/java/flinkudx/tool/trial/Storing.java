package flinkudx.tool.trial;

import flinkudx.tool.model.Causes;
import flinkudx.tool.model.Loader;
import flinkudx.tool.model.Members;
import flinkudx.tool.report.CommonRule;
import flinkudx.tool.report.TrialRule;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.flink.table.types.DataType;

/** Passes an accumulator through Flink's serializer between rows, as state, mini-batch and a restore do. */
final class Storing {
    private static final int ROWS = 4;

    private Storing() {}

    /** Only if the aggregate {@code repeats} itself are its results compared. */
    static void run(Candidate candidate, Aggregator aggregator, boolean repeats) throws Exception {
        DataType type = aggregator.rows.get(0).signature.accumulator;
        if (type == null || candidate.has(TrialRule.ACCUMULATOR_LOST) || isPlain(type.getConversionClass())) {
            return;
        }
        Wire wire = new Wire(type, aggregator.subject.loader);
        List<Subject.Call> rows = aggregator.alike;
        for (int start = 0; start < rows.size(); start += ROWS - 1) {
            List<Subject.Call> group = new ArrayList<>(rows.subList(start, Math.min(start + ROWS - 1, rows.size())));
            // A value that comes again shows a lost memory of it.
            group.add(group.get(0));
            Outcome kept = aggregator.result(group);
            if (!kept.succeeded()) {
                continue;
            }
            Outcome stored = aggregator.result(aggregator.name(group), () -> {
                Object accumulator = aggregator.create();
                for (Subject.Call row : group) {
                    aggregator.feed("accumulate", accumulator, row);
                    accumulator = store(wire, accumulator);
                }
                return accumulator;
            });
            String how = "when the accumulator is stored and read back after each row";
            if (stored.failure != null && Causes.story(stored.failure).contains("does not \"opens ")) {
                // A cluster's JVM opens more of the JDK to Kryo than this one does.
                candidate.report(CommonRule.NOT_CHECKED, "Its accumulator cannot be stored in this JVM.");
                return;
            } else if (stored.failure != null) {
                candidate.report(
                        TrialRule.ACCUMULATOR_LOST,
                        candidate.blame.threw(stored.name(), stored.failure) + " " + how + ".");
                return;
            } else if (repeats && !stored.agrees(kept) && !aggregator.anyOrderGives(stored, group)) {
                candidate.report(TrialRule.ACCUMULATOR_LOST, kept.differs("in memory", stored, how));
                return;
            }
        }
    }

    /** Public primitives always survive, and Flink would have to compile a converter to show it. */
    private static boolean isPlain(Class<?> accumulator) {
        return accumulator.getSuperclass() == Object.class
                && accumulator.getClassLoader() instanceof Loader
                && Members.fields(accumulator).stream()
                        .allMatch(field -> field.getType().isPrimitive() && field.getModifiers() == Modifier.PUBLIC);
    }

    private static Object store(Wire wire, Object accumulator) {
        try {
            return wire.readBack(accumulator);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new CompletionException(e);
        }
    }
}
