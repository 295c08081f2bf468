package flinkudx.tool.trial;

import __testing__.AggregateCase;
import flinkudx.tool.model.Api;
import flinkudx.tool.model.Members;
import flinkudx.tool.model.Signature;
import flinkudx.tool.report.Findings;
import flinkudx.tool.report.TrialRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tries whether an aggregate keeps its groups apart, and whether merge and retract agree with accumulate. */
final class AggregateTrial implements AggregateCase.Methods<Subject.Call> {
    private static final int ROUNDS = 40;
    private static final int MOST_ROWS = 4;

    private final Run run;
    private final String name;
    private final Findings findings;
    private final List<Runnable> held;
    private final Class<?> type;
    private Instance instance;

    AggregateTrial(Run run, String name, Findings findings, List<Runnable> held) {
        this.run = run;
        this.name = name;
        this.findings = findings;
        this.held = held;
        this.type = run.subject.function.getClass();
    }

    /** Tells whether the groups stay apart. */
    boolean run() throws Exception {
        for (Signature signature : run.subject.signatures) {
            List<Subject.Call> rows = run.outcomes.stream()
                    .filter(outcome -> outcome.call.signature == signature && outcome.succeeded())
                    .map(outcome -> outcome.call)
                    .collect(Collectors.toList());
            if (rows.isEmpty() || !run.subject.function.isDeterministic()) {
                continue;
            }
            reopen();
            String mixed = mix(rows);
            if (mixed != null) {
                held.add(() -> findings.add(TrialRule.GROUPS_MIX.of(name, mixed)));
                return false;
            }
            compare(rows);
        }
        return true;
    }

    private void reopen() throws Exception {
        if (instance != null && run.closeFailure == null) {
            instance.close();
        }
        instance = new Instance(run.subject).open();
    }

    private String mix(List<Subject.Call> rows) throws Exception {
        Subject.Call first = rows.get(0);
        List<Subject.Call> one = Collections.singletonList(first);
        Object[] group = new Object[1];
        String alone = result(first, () -> group[0] = AggregateCase.accumulate(this, create(), one));
        if (alone == null || !alone.equals(result(first, () -> group[0]))) {
            return null;
        }
        result(first, () -> AggregateCase.accumulate(this, create(), rows));
        String after = result(first, () -> group[0]);
        String second = result(first, () -> AggregateCase.accumulate(this, create(), one));
        if (after != null && !after.equals(alone)) {
            return first.sql() + " gives " + Trial.brief(alone) + ", but " + Trial.brief(after)
                    + " once another group has had rows.";
        } else if (second != null && !second.equals(alone)) {
            // It is no chance if a new instance gives the first result again.
            reopen();
            if (alone.equals(result(first, () -> AggregateCase.accumulate(this, create(), one)))) {
                return first.sql() + " gives " + Trial.brief(alone) + " in the first group, but " + Trial.brief(second)
                        + " in the next.";
            }
        }
        return null;
    }

    private void compare(List<Subject.Call> rows) throws Exception {
        Subject.Call first = rows.get(0);
        boolean merges = !Members.methods(type, "merge").isEmpty();
        boolean retracts = first.signature.method(type, "retract") != null;
        Random random = new Random(1);
        List<AggregateCase<Subject.Call>> cases = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            // Further arguments are often settings, which every row of a group repeats.
            List<Subject.Call> pool =
                    rows.stream().filter(row -> hasSameSettings(row, first)).collect(Collectors.toList());
            IntFunction<List<Subject.Call>> some = count ->
                    random.ints(count, 0, pool.size()).mapToObj(pool::get).collect(Collectors.toList());
            cases.addAll(AggregateCase.of(
                    merges,
                    retracts,
                    some.apply(random.nextInt(3)),
                    some.apply(1 + random.nextInt(2)),
                    some.apply(random.nextInt(2)),
                    random));
        }
        cases.removeIf(next -> next.plain.isEmpty() || next.plain.size() > MOST_ROWS);
        cases.sort(Comparator.comparing(AggregateCase::size));
        for (AggregateCase<Subject.Call> next : cases) {
            String got = result(first, () -> next.play(this));
            String wanted = result(first, () -> AggregateCase.accumulate(this, create(), next.plain));
            if (got != null && wanted != null && !anyOrderGives(got, new ArrayList<>(next.plain), 0)) {
                held.add(() -> findings.add(TrialRule.INCONSISTENT
                        .of(
                                name,
                                next.describe(AggregateTrial::show) + " gives " + Trial.brief(got)
                                        + ", but accumulate alone gives " + Trial.brief(wanted) + ".")
                        .fix(next.fix())));
                return;
            }
        }
    }

    private static boolean hasSameSettings(Subject.Call row, Subject.Call first) {
        return IntStream.range(1, row.values.size()).allMatch(i -> row.values.get(i) == first.values.get(i));
    }

    /** Flink promises no order of rows, so an aggregate such as LAST_VALUE may give the result of any. */
    private boolean anyOrderGives(String result, List<Subject.Call> rows, int fixed) throws Exception {
        if (fixed == rows.size()) {
            return result.equals(result(rows.get(0), () -> AggregateCase.accumulate(this, create(), rows)));
        }
        for (int i = fixed; i < rows.size(); i++) {
            Collections.swap(rows, fixed, i);
            if (anyOrderGives(result, rows, fixed + 1)) {
                return true;
            }
            Collections.swap(rows, fixed, i);
        }
        return false;
    }

    /** The result of the accumulator that the steps give, or null if they throw. */
    private String result(Subject.Call call, Supplier<Object> steps) throws Exception {
        Instance.Outcome outcome =
                instance.attempt(call, "accumulate, merge or retract", into -> instance.read(steps.get(), into));
        return outcome.succeeded() ? outcome.text() : null;
    }

    private static String show(List<Subject.Call> rows) {
        return rows.stream()
                .map(row -> row.values.size() == 1 ? Value.sql(row.values) : "(" + Value.sql(row.values) + ")")
                .collect(Collectors.joining(", ", "[", "]"));
    }

    @Override
    public Object create() {
        return Api.call(instance.function, "createAccumulator");
    }

    @Override
    public void feed(String method, Object accumulator, Subject.Call row) {
        row.invoke(
                method.equals("accumulate") ? row.method : row.signature.method(type, method),
                instance.function,
                accumulator);
    }

    @Override
    public void merge(Object accumulator, List<Object> others) {
        Api.call(instance.function, "merge", accumulator, others);
    }
}
