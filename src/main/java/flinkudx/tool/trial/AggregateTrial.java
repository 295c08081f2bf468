package flinkudx.tool.trial;

import flinkudx.tool.model.Signature;
import flinkudx.tool.report.TrialRule;
import java.util.List;
import java.util.stream.Collectors;

/** Tries whether an aggregate keeps its groups apart, and if so takes it through the trials that rely on that. */
final class AggregateTrial {
    private AggregateTrial() {}

    /** Tells whether the groups stay apart. */
    static boolean run(Candidate candidate, Run jar, Failures failures) throws Exception {
        for (Signature signature : jar.subject.signatures) {
            List<Subject.Call> rows = jar.successes().stream()
                    .map(outcome -> outcome.call)
                    .filter(call -> call.signature == signature)
                    .collect(Collectors.toList());
            if (rows.isEmpty()) {
                continue;
            }
            Aggregator aggregator = new Aggregator(jar.subject, rows);
            try {
                boolean repeats = jar.subject.function.isDeterministic();
                String mixed = repeats ? mix(aggregator) : null;
                if (mixed != null) {
                    candidate.report(TrialRule.GROUPS_MIX, mixed);
                    return false;
                }
                new Groups(candidate, aggregator, failures).run();
                Storing.run(candidate, aggregator, repeats);
                if (repeats && !candidate.has(TrialRule.INCONSISTENT)) {
                    Consistency.run(candidate, aggregator, failures);
                }
            } finally {
                aggregator.close();
            }
        }
        return true;
    }

    private static String mix(Aggregator aggregator) throws Exception {
        List<Subject.Call> one = aggregator.rows.subList(0, 1);
        String name = one.get(0).sql();
        Object[] group = new Object[1];
        Outcome alone = aggregator.result(name, () -> group[0] = aggregator.accumulate(one));
        if (!alone.succeeded() || !alone.agrees(aggregator.result(name, () -> group[0]))) {
            return null;
        }
        aggregator.result("accumulate", () -> aggregator.accumulate(aggregator.rows));
        Outcome after = aggregator.result(name, () -> group[0]);
        Outcome second = aggregator.result(one);
        if (after.succeeded() && !after.agrees(alone)) {
            return alone.differs("at first", after, "once another group has had rows");
        } else if (second.succeeded() && !second.agrees(alone)) {
            // It is no chance if a new instance gives the first result again.
            aggregator.reopen();
            if (alone.agrees(aggregator.result(one))) {
                return alone.differs("in the first group", second, "in the next");
            }
        }
        return null;
    }
}
