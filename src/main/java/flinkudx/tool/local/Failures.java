package flinkudx.tool.local;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Cuts Flink's pages of stack trace down to the cause, and to the lines of this project. */
public final class Failures {
    private static final String FOREIGN = "(java|jdk|sun|scala|akka|flinkudx|org\\.(apache|junit|codehaus))\\..*";
    private static final String KIT = "(.*\\.)?_*testing_*\\..*";
    private static final String WRAPPER =
            "(?s).*(Failed to fetch|Job execution failed|Recovery is suppressed|Job failed \\(|Job completed with|Failed to wait job finish).*";

    private Failures() {}

    public static AssertionError of(String what, Throwable failure) {
        List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
        String story = causes.stream()
                .map(Throwable::toString)
                .filter(text -> !text.matches(WRAPPER))
                .map(text -> text.replaceFirst("(?s)\\RWas expecting one of:.*", ""))
                .distinct()
                .collect(Collectors.joining("\n  "));
        AssertionError error = new AssertionError(what + ":\n  " + story);
        StackTraceElement[] origin = causes.get(causes.size() - 1).getStackTrace();
        error.setStackTrace(Stream.concat(Arrays.stream(origin), Arrays.stream(error.getStackTrace()))
                .filter(frame ->
                        frame.getLineNumber() > 0 && !frame.getClassName().matches(FOREIGN))
                .filter(frame -> !frame.getClassName().matches(KIT)
                        || frame.getClassName().contains("Test"))
                .distinct()
                .toArray(StackTraceElement[]::new));
        return error;
    }
}
