package flinkudx.tool.local;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets a test run a lookup join as Realtime Compute (VVR) writes it, FOR SYSTEM_TIME AS OF PROCTIME(). Apache Flink wants
 * a column there, so the first table of the join is given one.
 */
public final class Proctime {
    private static final String COLUMN = "udx_proctime";
    private static final Pattern AS_OF = Pattern.compile("(?i)\\bAS\\s+OF\\s+(PROCTIME\\s*\\(\\s*\\))");
    private static final Pattern FROM = Pattern.compile("(?i)\\bFROM\\b");
    private static final String NAME = "(?:`[^`]*`|[\\p{L}\\w]++)";
    /** A table with its hint, or a subquery, and then its alias. It reads text whose brackets {@link #flat} has emptied. */
    private static final Pattern FIRST = Pattern.compile("(?is)\\s*(?<table>(?:" + NAME + "\\.)*(?<name>" + NAME + ")"
            + "(?:\\s*\\(\\s*\\))?(?:\\s*/\\*\\+.*?\\*/)?|\\(\\s*\\))(?:\\s+AS\\b)?"
            + "(?:\\s*(?!(?:LEFT|INNER|CROSS|JOIN)\\b)(?<alias>" + NAME + "))?");

    private Proctime() {}

    public static String rewrite(String statement) {
        Matcher asOf = AS_OF.matcher(withoutTexts(statement));
        if (!asOf.find()) {
            return statement;
        }
        String level = flat(withoutTexts(statement).substring(0, asOf.start()));
        int from = -1;
        for (Matcher word = FROM.matcher(level); word.find(); ) {
            from = word.end();
        }
        Matcher first = FIRST.matcher(level).region(Math.max(from, 0), level.length());
        if (from < 0 || !first.lookingAt()) {
            return statement;
        }
        String table = statement.substring(first.start("table"), first.end("table"));
        String alias = first.group("alias") != null
                ? first.group("alias")
                : first.group("name") != null ? first.group("name") : "udx_left";
        String added = "(SELECT *, PROCTIME() AS " + COLUMN + " FROM ";
        return rewrite(statement.substring(0, from) + " " + (table.startsWith(added) ? table : added + table + ")")
                + " AS " + alias + " " + statement.substring(first.end(), asOf.start(1)) + alias + "." + COLUMN
                + statement.substring(asOf.end(1)));
    }

    /** The same length, with spaces inside quotes. */
    private static String withoutTexts(String statement) {
        char[] text = statement.toCharArray();
        boolean quoted = false;
        for (int i = 0; i < text.length; i++) {
            quoted ^= text[i] == '\'';
            text[i] = quoted ? ' ' : text[i];
        }
        return new String(text);
    }

    /** The same length, with spaces inside each pair of brackets, and before the last bracket that is still open. */
    private static String flat(String start) {
        char[] text = start.toCharArray();
        int depth = 0;
        boolean outside = false;
        for (int i = text.length - 1; i >= 0; i--) {
            depth -= text[i] == '(' ? 1 : 0;
            outside |= depth < 0;
            boolean closes = text[i] == ')';
            text[i] = outside || depth > 0 ? ' ' : text[i];
            depth += closes ? 1 : 0;
        }
        return new String(text);
    }
}
