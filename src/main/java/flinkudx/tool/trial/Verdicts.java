package flinkudx.tool.trial;

import flinkudx.tool.bytecode.Code;
import flinkudx.tool.bytecode.Flow;
import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Causes;
import flinkudx.tool.model.Kinds;
import flinkudx.tool.report.Finding;
import flinkudx.tool.report.Findings;
import flinkudx.tool.report.TrialRule;
import java.nio.BufferUnderflowException;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.functions.FunctionContext;

/** Judges the outcomes of one run. What fails for every call is an error, and what fails for some is a warning. */
final class Verdicts {
    private static final int MOST_PLACES = 3;
    private static final List<Class<?>> ACCIDENTS = Arrays.asList(
            NullPointerException.class,
            IndexOutOfBoundsException.class,
            ArithmeticException.class,
            ClassCastException.class,
            NegativeArraySizeException.class,
            ArrayStoreException.class,
            NoSuchElementException.class,
            ConcurrentModificationException.class,
            UnsupportedOperationException.class,
            BufferUnderflowException.class,
            StackOverflowError.class);
    /** A method that is called in order to throw. */
    private static final String CHECK = "require\\w+|check\\w*|not(Null|Empty|Blank)|validIndex|orElseThrow|\\w+Exact";

    private final String name;
    private final Code code;
    private final Findings findings;
    private final List<Runnable> held;

    Verdicts(String name, Code code, Findings findings, List<Runnable> held) {
        this.name = name;
        this.code = code;
        this.findings = findings;
        this.held = held;
    }

    void judge(Run run) {
        judgeFailures(run);
        judgeResults(run.outcomes, run.hadThreads);
    }

    private void judgeFailures(Run run) {
        List<Instance.Outcome> all = run.outcomes;
        // Apache Flink does not call an async scalar function with NULL.
        boolean getsNull = !Kinds.is(run.subject.function.getClass(), "AsyncScalarFunction");
        Set<String> places = new HashSet<>();
        all.stream()
                .filter(outcome -> outcome.failure != null && isAccident(outcome.failure))
                .filter(outcome -> getsNull || !outcome.call.values.contains(Value.NULL))
                .filter(outcome -> !(outcome.call.signature.guessed && outcome.failure instanceof ClassCastException))
                .filter(outcome -> places.add(outcome.failure.getClass() + place(outcome.failure, code)))
                .limit(MOST_PLACES)
                .forEach(outcome -> report(
                        outcome.call.values.isEmpty() && run.missing.isEmpty(),
                        TrialRule.THROWS.of(
                                name,
                                outcome.call.sql() + " throws "
                                        + outcome.failure.getClass().getSimpleName() + place(outcome.failure, code)
                                        + ".")));
        if (run.closeFailure != null && isAccident(run.closeFailure)) {
            report(
                    false,
                    TrialRule.THROWS
                            .of(
                                    name,
                                    "close throws "
                                            + run.closeFailure.getClass().getSimpleName()
                                            + place(run.closeFailure, code) + ".")
                            .effect("the job fails as it ends.")
                            .fix("check each field for null before closing it."));
        }
    }

    private void judgeResults(List<Instance.Outcome> all, boolean hadThreads) {
        boolean neverFits = all.stream().noneMatch(outcome -> outcome.fits);
        all.stream()
                .filter(outcome -> outcome.misfit != null && (neverFits || !outcome.call.signature.guessed))
                .findFirst()
                .ifPresent(outcome -> report(
                        neverFits && !outcome.call.signature.guessed,
                        TrialRule.RESULT_TYPE.of(
                                name,
                                outcome.call.sql() + " gives " + Trial.brief(outcome.text()) + ", which does not fit "
                                        + outcome.call
                                                .signature
                                                .result
                                                .getLogicalType()
                                                .asSummaryString() + ": "
                                        + Causes.show(Causes.root(outcome.misfit))
                                                .replaceFirst(" \\(.*", "") + ".")));
        all.stream()
                .filter(outcome -> outcome.exits)
                .findFirst()
                .ifPresent(outcome -> report(
                        all.stream().allMatch(other -> other.exits),
                        TrialRule.CRASHES.of(
                                name,
                                outcome.call.sql() + " would end the JVM"
                                        + (outcome.failure == null ? "" : place(outcome.failure, code)) + ".")));
        all.stream()
                .filter(outcome -> outcome.open != null)
                .findFirst()
                .ifPresent(outcome -> report(
                        all.stream().allMatch(other -> other.open != null) && !hadThreads,
                        TrialRule.OPEN_FUTURE.of(
                                name,
                                outcome.call.sql() + " does not complete its future within " + Watch.CALL_SECONDS
                                        + " s.")));
    }

    private void report(boolean certain, Finding finding) {
        held.add(() -> findings.add(finding.certain(certain)));
    }

    /** Whether nobody meant the exception. A parse error, or one that the code throws itself, is a refusal. */
    private boolean isAccident(Throwable failure) {
        StackTraceElement[] frames = failure.getStackTrace();
        if (frames.length == 0 || frames[0].getClassName().equals(FunctionContext.class.getName())) {
            return false;
        } else if (ACCIDENTS.stream().noneMatch(type -> type.isInstance(failure))) {
            return failure instanceof IllegalStateException
                    && frames[0].getClassName().equals(Matcher.class.getName());
        }
        int own = 0;
        while (own < frames.length && code.get(frames[own].getClassName()) == null) {
            own++;
        }
        if (own == frames.length) {
            return false;
        } else if (own > 0) {
            return !frames[own - 1].getMethodName().matches(CHECK);
        }
        String constructor = failure.getClass().getName() + ".<init>";
        return code.flows(frames[0].getClassName(), Pattern.quote(frames[0].getMethodName())).stream()
                .noneMatch(flow -> flow.calls()
                        .anyMatch(call ->
                                Flow.name(call).equals(constructor) && flow.line(call) == frames[0].getLineNumber()));
    }

    /** The project's line that threw, after a space, or nothing. */
    static String place(Throwable failure, Code code) {
        return Stream.of(Causes.root(failure), failure)
                .flatMap(cause -> Arrays.stream(cause.getStackTrace()))
                .filter(frame -> code.get(frame.getClassName()) != null)
                .findFirst()
                .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                .orElse("");
    }
}
