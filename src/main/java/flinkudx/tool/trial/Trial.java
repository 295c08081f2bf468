package flinkudx.tool.trial;

import flinkudx.tool.bytecode.Code;
import flinkudx.tool.guard.Gate;
import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Causes;
import flinkudx.tool.model.Kinds;
import flinkudx.tool.model.Loader;
import flinkudx.tool.model.Signature;
import flinkudx.tool.report.ClassRule;
import flinkudx.tool.report.CommonRule;
import flinkudx.tool.report.Findings;
import flinkudx.tool.report.TrialRule;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Runs one function from the jar, as a cluster would meet it, and holds it against itself in other places. */
final class Trial {

    private final String name;
    private final String sqlName;
    private final Places places;
    private final Code code;
    private final Findings findings;
    /** Held back, because nothing counts that a function did after the guard refused it something. */
    private final List<Runnable> held = new ArrayList<>();

    /** The class loaders that all trials share, so that each library is loaded only a few times. */
    static final class Places {
        final Path jar;
        final List<Path> settings;
        final Loader classes;
        final Loader cluster;
        /** Its classes are initialised with another time zone and charset. */
        final Loader abroad;

        Places(Path jar, Loader classes, List<Path> settings) {
            this.settings = settings;
            this.jar = jar;
            this.classes = classes;
            cluster = Loader.asOnCluster(jar);
            abroad = Loader.asOnCluster(jar);
        }

        static void restoreSettings() {
            TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
            Gate.charset = null;
        }
    }

    Trial(String name, String sqlName, Places places, Code code, Findings findings) {
        this.name = name;
        this.sqlName = sqlName;
        this.places = places;
        this.code = code;
        this.findings = findings;
    }

    private Run runIn(Loader loader, IntPredicate calls) {
        return new Run(() -> new Subject(loader, name, sqlName, places.settings).withCalls(), calls);
    }

    void run() throws Exception {
        Run jar = runIn(places.cluster, place -> true);
        if (Watch.refusal() != null) {
            findings.add(CommonRule.NOT_TRIED.of(name, Watch.refusal().reason()));
            return;
        }
        Run classes = runIn(places.classes, place -> jar.failure != null || jar.answered(place));
        if (jar.exits) {
            findings.add(TrialRule.CRASHES.of(name, "open or close would end the JVM."));
        } else if (!failsOnlyFromJar(jar, classes)) {
            String reason = whyNotTried(jar);
            if (reason != null) {
                findings.add(CommonRule.NOT_TRIED.of(name, reason));
                return;
            }
            new Verdicts(name, code, findings, held).judge(jar);
            compare(jar, classes);
            if (Watch.refusal() != null) {
                findings.add(CommonRule.NOT_TRIED.of(name, Watch.refusal().reason()));
                return;
            }
            held.forEach(Runnable::run);
        }
        findings.tried(name);
    }

    private static Optional<Throwable> linkageError(Run run) {
        return Stream.concat(Stream.of(run.failure), run.outcomes.stream().map(outcome -> outcome.failure))
                .filter(failure -> failure != null && Causes.find(failure, LinkageError.class) != null)
                .findFirst();
    }

    private String whyNotTried(Run jar) {
        boolean failsAtOnce = jar.failure != null
                || !jar.outcomes.isEmpty() && !jar.outcomes.get(0).succeeded();
        Throwable failure = !failsAtOnce ? null : jar.failure != null ? jar.failure : jar.outcomes.get(0).failure;
        Optional<String> named = jar.missing.stream()
                .filter(key -> failure != null && Causes.story(failure).contains(key))
                .findFirst();
        if (named.isPresent() || failsAtOnce && jar.missing.size() == 1) {
            return CommonRule.NEEDS_PARAMETER
                    + named.orElse(jar.missing.iterator().next()) + ".";
        } else if (failsAtOnce && jar.failure == null && !jar.missing.isEmpty()) {
            return "It fails without one of the job parameters " + StringUtils.abbreviate(jar.missing.toString(), 200)
                    + ".";
        } else if (jar.failure != null) {
            return jar.stage + " threw " + Causes.show(jar.failure) + ".";
        } else if (jar.outcomes.isEmpty()) {
            return "A trial cannot make its arguments.";
        }
        return linkageError(jar)
                .map(e -> "It cannot run here: " + Causes.show(Causes.root(e)) + ".")
                .orElse(null);
    }

    private boolean failsOnlyFromJar(Run jar, Run classes) {
        String what = null;
        Optional<Throwable> linkage = linkageError(jar);
        if (linkage.isPresent() && Causes.story(linkage.get()).contains("already loaded in another classloader")) {
            return false;
        } else if (jar.failure != null) {
            boolean gotFurther = classes.failure == null
                    || linkage.isPresent() && !linkageError(classes).isPresent();
            what = gotFurther ? jar.stage + " throws " + describe(jar.failure) : null;
        } else {
            boolean neverWorks = jar.outcomes.stream().noneMatch(outcome -> outcome.fits);
            what = classes.first(
                            jar,
                            (ours, theirs) ->
                                    theirs.failure != null && (linkage.isPresent() || neverWorks || isSteady(jar)))
                    .map(pair -> pair.get(1).call.sql() + " throws " + describe(pair.get(1).failure))
                    .orElse(
                            linkage.isPresent() && !linkageError(classes).isPresent()
                                    ? "A call throws " + describe(linkage.get())
                                    : null);
        }
        if (what != null) {
            findings.add(TrialRule.FAILS_FROM_JAR
                    .of(name, what + " from the jar, but not from the classes.")
                    .fix(fixFor(what)));
        }
        return what != null;
    }

    private static String fixFor(String what) {
        if (what.matches("(?i).*(UnsatisfiedLink|native library).*")) {
            return "remove the library's <relocation> from pom.xml: its native code needs the classes' own names.";
        } else if (what.matches(".*(NoClassDefFound|ClassNotFound).*")) {
            return "give the library no <scope> in pom.xml, since the cluster lacks it, and let no filter drop its classes.";
        }
        return TrialRule.FAILS_FROM_JAR.fix;
    }

    private String describe(Throwable failure) {
        Throwable linkage = Causes.find(failure, LinkageError.class);
        return Causes.show(
                        linkage instanceof NoClassDefFoundError && linkage.getCause() instanceof ClassNotFoundException
                                ? linkage
                                : Causes.root(failure))
                + Verdicts.place(failure, code);
    }

    private boolean isSteady(Run run) {
        return run.subject.function.isDeterministic() && !findings.has(ClassRule.NOT_DETERMINISTIC, name);
    }

    private void compare(Run jar, Run classes) throws Exception {
        Run again = new Run(() -> jar.subject, jar::answered);
        boolean allFail = again.outcomes.stream().noneMatch(outcome -> outcome.fits);
        String broken = again.failure != null
                ? again.stage + " throws " + describe(again.failure)
                : jar.first(again, (first, second) -> second.failure != null && (allFail || isSteady(jar)))
                        .map(pair -> pair.get(1).call.sql() + " throws " + describe(pair.get(1).failure))
                        .orElse(null);
        if (broken != null) {
            held.add(() -> findings.add(TrialRule.SECOND_OPEN.of(
                    name, "After one copy is closed and the next is opened, " + broken + ".")));
            return;
        }
        if (Kinds.isAggregate(jar.subject.function.getClass())
                && !new AggregateTrial(jar, name, findings, held).run()) {
            return;
        }
        // Only a function that is quick, and that repeats itself, can be held against itself.
        if (isSteady(jar)
                && jar.outcomes.size() == jar.subject.calls.size()
                && !jar.firstDifference(again).isPresent()) {
            compareWithClasses(jar, classes);
            compareAbroad(jar);
            if (!findings.has(ClassRule.SHARED_STATE, name)) {
                new Slots(jar)
                        .disagreement()
                        .filter(what -> repeats(jar))
                        .ifPresent(what -> held.add(() -> findings.add(ClassRule.SHARED_STATE
                                .of(name, what)
                                .fix("find the static field that a call changes; " + ClassRule.SHARED_STATE.fix))));
            }
        }
    }

    /** Whether a fresh class loader gives the same results, so that a difference is not by chance or by the clock. */
    private boolean repeats(Run jar) {
        Run control = runIn(Loader.asOnCluster(places.jar), jar::answered);
        return control.failure == null && !jar.firstDifference(control).isPresent();
    }

    private void compareWithClasses(Run jar, Run classes) {
        // A relocated class's name may be part of a result.
        classes.first(
                        jar,
                        (ours, theirs) -> !ours.text().equals(theirs.text())
                                && !theirs.text().contains("shaded"))
                .filter(pair -> repeats(jar))
                .ifPresent(pair -> held.add(() -> findings.add(TrialRule.DIFFERS_FROM_JAR
                        .of(name, differs(pair, "from the classes", "from the jar"))
                        .fix(TrialRule.DIFFERS_FROM_JAR.fix + " Then " + TrialRule.FAILS_FROM_JAR.fix))));
    }

    private void compareAbroad(Run jar) {
        boolean zoned = jar.subject.signatures.stream().noneMatch(Signature::takesJdbcTime);
        places.abroad.types();
        if (!differsAbroad(jar, places.abroad, zoned, true).isPresent() || !repeats(jar)) {
            return;
        }
        differsAbroad(jar, Loader.asOnCluster(places.jar), zoned, false)
                .ifPresent(pair -> held.add(() -> findings.add(
                        TrialRule.DEFAULT_TIME_ZONE.of(name, differs(pair, "in UTC", "in America/St_Johns")))));
        differsAbroad(jar, Loader.asOnCluster(places.jar), false, true)
                .ifPresent(pair -> held.add(() -> findings.add(
                        TrialRule.DEFAULT_CHARSET.of(name, differs(pair, "with UTF-8", "with US-ASCII")))));
    }

    private Optional<List<Instance.Outcome>> differsAbroad(Run jar, Loader loader, boolean zone, boolean charset) {
        TimeZone.setDefault(TimeZone.getTimeZone(zone ? "America/St_Johns" : "UTC"));
        Gate.charset = charset ? StandardCharsets.US_ASCII : null;
        try {
            return jar.first(
                    runIn(loader, jar::answered),
                    (home, away) -> !home.text().equals(away.text())
                            && (away.failure == null || Causes.find(away.failure, LinkageError.class) == null));
        } finally {
            Places.restoreSettings();
        }
    }

    static String differs(List<Instance.Outcome> pair, String here, String there) {
        return String.format(
                "%s gives %s %s, but %s %s.",
                pair.get(0).call.sql(),
                brief(pair.get(0).text()),
                here,
                brief(pair.get(1).text()),
                there);
    }

    static String brief(String result) {
        return StringUtils.abbreviate(result.replaceAll("\\p{Cntrl}", " "), 60);
    }
}
