package flinkudx.tool.report;

import java.util.Locale;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** The findings as commands for GitHub Actions, which shows each beside its line in a pull request. */
final class Annotations {
    private Annotations() {}

    /** The runner would also obey a command inside the console's text, so it is told to read none there. */
    static String around(String console, Summary summary, UnaryOperator<String> relative) {
        String token = UUID.randomUUID().toString();
        // Maven may have left colour codes at the start of the line.
        StringBuilder text = new StringBuilder("\n");
        for (Finding finding : summary.findings) {
            if (finding.level() != Level.NOTE) {
                text.append(String.format(
                        "::%s file=%s,line=%s,title=%s::%s\n",
                        finding.level().name().toLowerCase(Locale.ROOT),
                        property(relative.apply(finding.file())),
                        finding.line(),
                        property(finding.label()),
                        data(finding.message() + finding.advice())));
            }
        }
        return text + "::stop-commands::" + token + "\n" + console + "::" + token + "::\n";
    }

    private static String data(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
