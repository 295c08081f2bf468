package flinkudx.tool.trial;

import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Causes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One life of a function: created, opened, given the calls, and closed. */
final class Run {
    private static final long MILLIS = 4000;

    Subject subject;
    /** What kept it from being called at all, or null. */
    Throwable failure;
    /** The last stage that it began. */
    String stage = "Creating it";

    Throwable closeFailure;
    boolean exits;
    /** Whether it had threads of its own, which might yet have completed a future. */
    boolean hadThreads;

    Set<String> missing = Collections.emptySet();
    List<Instance.Outcome> outcomes = Collections.emptyList();

    /** {@code worthMaking} chooses among the calls by their place. */
    Run(Callable<Subject> source, IntPredicate worthMaking) {
        try {
            subject = source.call();
            Instance instance = new Instance(subject);
            missing = instance.missing;
            stage = "open";
            instance.open();
            exits = Watch.takeExit();
            stage = "A call";
            outcomes = instance.callAll(
                    IntStream.range(0, subject.calls.size())
                            .filter(worthMaking)
                            .mapToObj(subject.calls::get)
                            .collect(Collectors.toList()),
                    MILLIS);
            hadThreads = Watch.hasOtherThreads();
            stage = "close";
            instance.close();
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Exception | Error e) {
            if (stage.equals("close")) {
                closeFailure = Causes.unwrap(e);
            } else {
                failure = Causes.unwrap(e);
            }
        }
        exits |= Watch.takeExit();
    }

    /** The outcome of the same call in this run, or null if it was not made. */
    Instance.Outcome match(Run other, Instance.Outcome theirs) {
        int place = other.subject.calls.indexOf(theirs.call);
        return outcomes.stream()
                .filter(outcome -> subject.calls.indexOf(outcome.call) == place)
                .findFirst()
                .orElse(null);
    }

    /** The first call that succeeded here, and whose outcome in the other run passes the test; then that outcome. */
    Optional<List<Instance.Outcome>> first(Run other, BiPredicate<Instance.Outcome, Instance.Outcome> test) {
        return outcomes.stream()
                .filter(Instance.Outcome::succeeded)
                .map(outcome -> Arrays.asList(outcome, other.match(this, outcome)))
                .filter(pair -> pair.get(1) != null && test.test(pair.get(0), pair.get(1)))
                .findFirst();
    }

    Optional<List<Instance.Outcome>> firstDifference(Run other) {
        return first(other, (ours, theirs) -> !ours.text().equals(theirs.text()));
    }

    /** Whether the call at that place was made and answered. Another run need not wait for the others again. */
    boolean answered(int place) {
        return outcomes.stream().anyMatch(outcome -> outcome.call == subject.calls.get(place) && outcome.open == null);
    }
}
