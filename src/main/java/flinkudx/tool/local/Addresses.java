package flinkudx.tool.local;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which settings name another machine. In doubt one does, since a local run must not reach production. */
public final class Addresses {
    private static final Pattern KEY = Pattern.compile(
            "(.*[._-])?(?i:(base)?(url|uri|host|hostname|addr|address|endpoint|server|broker|proxy|quorum|nodes)(e?s)?)"
                    + "|.*[a-z](Ur[li]|UR[LI]|Host|Hostname|Addr|Address|Endpoint|Server|Broker|Proxy|Nodes)(e?s)?");
    /** A URL, a JDBC URL, an IP address, or a host and its port. */
    private static final Pattern VALUE = Pattern.compile("(?i)(?<!file)://|\\bjdbc:|(^|[\\s,;=@\"])"
            + "(\\d{1,3}(\\.\\d{1,3}){3}(:\\d+)?|(\\[[\\da-f:]+]|[a-z][\\w.-]*):\\d{4,5}|[\\w-]+(\\.[a-z][\\w-]*)+:\\d+)"
            + "([\\s,;/\"]|\\z)");

    /** A service's sign-in, and any setting of its that lies in a file or a variable, where it could be an address. */
    private static final Pattern OUTSIDE = Pattern.compile(".*\\.service\\.((oauth2|tls)\\..*|.*\\.(file|env))");

    private static final Pattern NO_ADDRESS = Pattern.compile("(?i)\\s*(true|false|\\d*|file:.*)\\s*");
    private static final String TEXT = "(?:'[^']*+')++";
    private static final Pattern OPTION = Pattern.compile("(" + TEXT + "|[\\w.-]++)\\s*=\\s*(" + TEXT + ")");
    /** A quoted text, to pass over it, or the options of a table, a catalog or a hint. */
    private static final Pattern OPTIONS =
            Pattern.compile("(?i)" + TEXT + "|`[^`]*`|\\b(?<word>WITH|OPTIONS|SET)\\s*\\(" + "(?<list>(?:\\s*"
                    + OPTION.pattern() + "\\s*,?)++)\\s*\\)");

    private Addresses() {}

    public static boolean isAddress(String key, String value) {
        return VALUE.matcher(value).find()
                || OUTSIDE.matcher(key).matches()
                || KEY.matcher(key.replaceFirst("\\.secret$", "")).matches()
                        && !NO_ADDRESS.matcher(value).matches();
    }

    /** A statement without the options that {@code unwanted} picks. Its other words stay on their lines. */
    public static String without(String statement, BiPredicate<String, String> unwanted) {
        StringBuffer result = new StringBuffer();
        Matcher options = OPTIONS.matcher(statement);
        while (options.find()) {
            String replacement = options.group("list") == null ? options.group() : without(options, unwanted);
            options.appendReplacement(result, Matcher.quoteReplacement(replacement));
        }
        // A hint cannot be empty.
        return options.appendTail(result).toString().replaceAll("(?i)/\\*\\+\\s*OPTIONS \\(\\)(\\s*)\\*/", "$1");
    }

    private static String without(Matcher options, BiPredicate<String, String> unwanted) {
        List<String> kept = new ArrayList<>();
        boolean changed = false;
        for (Matcher option = OPTION.matcher(options.group("list")); option.find(); ) {
            if (unwanted.test(option.group(1).replace("'", ""), option.group(2).replace("'", ""))) {
                changed = true;
            } else {
                kept.add(option.group());
            }
        }
        return changed
                ? options.group("word") + " (" + String.join(", ", kept) + ")" + " "
                        + options.group().replaceAll("[^\r\n]", "")
                : options.group();
    }
}
