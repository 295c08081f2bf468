package flinkudx.tool.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The summary for a person. Findings of one rule share their advice, and the errors come last, where the eye falls. */
public final class ConsoleText {
    private ConsoleText() {}

    /** {@code acceptedFile} completes "copy the words in its brackets to a line of ...". */
    public static String of(Summary summary, String acceptedFile) {
        List<String> lines = notes(summary.of(Level.NOTE));
        list(summary.of(Level.WARNING), lines);
        list(summary.of(Level.ERROR), lines);
        if (summary.findings.size() > summary.of(Level.NOTE).size()) {
            lines.add("[INFO] To accept a finding, copy the words in its brackets to a line of " + acceptedFile);
        }
        boolean onlyWarnings = !summary.passes() && summary.of(Level.ERROR).isEmpty();
        lines.add((summary.passes() ? "[INFO]" : "[ERROR]") + " Checks: " + summary.counts()
                + (onlyWarnings ? " Warnings fail this build, because failOnWarning is true." : ""));
        return String.join("\n", lines) + "\n";
    }

    /** Functions that only lack a job parameter, as all that call a service do, share one line. */
    private static List<String> notes(List<Finding> notes) {
        List<Finding> waiting = notes.stream()
                .filter(note -> note.rule == CommonRule.NOT_TRIED && note.what.startsWith(CommonRule.NEEDS_PARAMETER))
                .collect(Collectors.toList());
        List<String> lines = new ArrayList<>();
        if (waiting.size() > 1) {
            notes.removeAll(waiting);
            lines.add("[INFO] [not-tried "
                    + waiting.stream().map(note -> note.subject).collect(Collectors.joining(", "))
                    + "] Each needs a job parameter: "
                    + waiting.stream()
                            .map(note ->
                                    note.what.substring(CommonRule.NEEDS_PARAMETER.length(), note.what.length() - 1))
                            .distinct()
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        notes.forEach(note -> lines.add("[INFO] " + note.headline()));
        return lines;
    }

    private static void list(List<Finding> findings, List<String> lines) {
        Map<String, List<Finding>> groups = new LinkedHashMap<>();
        findings.forEach(
                finding -> groups.computeIfAbsent(finding.rule.name + finding.advice(), key -> new ArrayList<>())
                        .add(finding));
        for (List<Finding> group : groups.values()) {
            lines.add(group.stream()
                            .map(finding -> "[" + finding.level() + "] " + finding.headline())
                            .collect(Collectors.joining("\n"))
                    + group.get(0).advice());
        }
    }
}
