package flinkudx.tool.run;

import flinkudx.tool.guard.Guard;
import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Causes;
import flinkudx.tool.model.Steps;
import flinkudx.tool.report.CommonRule;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;

/** Runs each step on a thread of its own, under a {@link Watch}, and records it. */
final class JournaledSteps implements Steps {
    private final Journal journal;
    private final BoundedLog log = new BoundedLog();
    private final Path logFile;
    /** Given up when a function has filled the heap, so that it can still be named. */
    private volatile byte[] reserve = new byte[16 << 20];

    JournaledSteps(Journal journal, Path logFile) {
        this.journal = journal;
        this.logFile = logFile;
    }

    @Override
    public Stop failing(String subject) {
        return (doing, how, refusal) -> journal.findings.add(
                CommonRule.CHECK_FAILED.of(subject, "Checking it " + how + ".").fix("see " + logFile + "."));
    }

    @Override
    public void run(String name, Stop stop, Work work) throws InterruptedException {
        if (journal.has("end " + name)) {
            return;
        }
        boolean spoilt = false;
        if (journal.has("begin " + name)) {
            stop.stopped("It", "crashed the JVM", null);
        } else {
            journal.mark("begin " + name);
            spoilt = attempt(name, stop, work);
        }
        journal.mark("end " + name);
        if (spoilt) {
            Guard.halt();
        }
    }

    /** Tells whether the step has left this JVM unfit for more. */
    private boolean attempt(String name, Stop stop, Work work) throws InterruptedException {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Watch watch = new Watch(name, () -> {
            try {
                work.run();
            } catch (Throwable e) {
                if (e instanceof OutOfMemoryError) {
                    reserve = null;
                }
                failure.set(e);
            }
        });
        String late = watch.await();
        log.renew();
        if (late != null) {
            System.out.println(name + " " + late + ", at " + watch.stack());
            stop.stopped(watch.doing(), late, Watch.refusal());
            return watch.isBusy();
        } else if (reserve == null) {
            stop.stopped(watch.doing(), "filled the heap of 1 GB", null);
            return true;
        } else if (failure.get() != null) {
            failure.get().printStackTrace();
            stop.stopped(watch.doing(), "threw " + Causes.show(Causes.root(failure.get())), Watch.refusal());
        }
        return false;
    }
}
