package flinkudx.tool.trial;

import flinkudx.tool.guard.Watch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Runs several copies of a function at once, as a TaskManager's slots do, and holds them against one alone. */
final class Slots {
    private static final int COUNT = 4;
    private static final int ROUNDS = 20;
    private static final long MILLIS = 100;

    private final Run alone;
    private final List<Instance.Outcome> expected;
    private final List<Subject.Call> calls;

    Slots(Run alone) {
        this.alone = alone;
        expected =
                alone.outcomes.stream().filter(outcome -> outcome.open == null).collect(Collectors.toList());
        calls = expected.stream().map(outcome -> outcome.call).collect(Collectors.toList());
    }

    Optional<String> disagreement() throws Exception {
        List<Instance> slots = new ArrayList<>();
        try {
            while (slots.size() < COUNT) {
                slots.add(new Instance(alone.subject).open());
                slots.get(slots.size() - 1).converts = false;
            }
            // A copy that remembers earlier rows may give other results the second time, with no race.
            if (round(slots.get(0)) != null || round(slots.get(0)) != null) {
                return Optional.empty();
            }
            return Optional.ofNullable(
                    Watch.call("A call in " + COUNT + " slots at once", 6 * Watch.CALL_SECONDS, () -> race(slots)));
        } finally {
            for (Instance slot : slots) {
                if (alone.closeFailure == null) {
                    slot.close();
                }
            }
        }
    }

    private String race(List<Instance> slots) throws InterruptedException, ExecutionException {
        CyclicBarrier start = new CyclicBarrier(slots.size());
        List<FutureTask<String>> results = new ArrayList<>();
        for (Instance slot : slots) {
            results.add(new FutureTask<>(() -> {
                start.await();
                long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MILLIS);
                String found = null;
                for (int round = 0;
                        found == null && round < ROUNDS && (round == 0 || System.nanoTime() < end);
                        round++) {
                    found = round(slot);
                }
                return found;
            }));
            new Thread(results.get(results.size() - 1)).start();
        }
        String first = null;
        for (FutureTask<String> result : results) {
            String found = result.get();
            first = first == null ? found : first;
        }
        return first;
    }

    private String round(Instance slot) throws Exception {
        List<Instance.Outcome> outcomes = slot.callAll(calls, Long.MAX_VALUE);
        for (int i = 0; i < outcomes.size(); i++) {
            if (!outcomes.get(i).text().equals(expected.get(i).text())) {
                return Trial.differs(
                        Arrays.asList(expected.get(i), outcomes.get(i)), "alone", "in " + COUNT + " slots at once");
            }
        }
        return null;
    }
}
