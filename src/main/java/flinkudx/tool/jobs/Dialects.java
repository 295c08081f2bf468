package flinkudx.tool.jobs;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a statement of another SQL dialect from a faulty one of Flink's. */
final class Dialects {
    /** A line that other clients take for a comment or a command. */
    static final Pattern FOREIGN_LINE = Pattern.compile("(?m)^[ \\t]*(#|//).*|\\A[%!@\\\\].*");

    private static final Pattern HIVE_CLAUSE = Pattern.compile(
            "(?is)(CREATE|ALTER)\\b.*\\b(STORED\\s+(AS|BY)\\s|TBLPROPERTIES\\s*\\(|ROW\\s+FORMAT\\s+(DELIMITED|SERDE)).*");
    private static final Pattern START =
            Pattern.compile("(?is)(?:(?:CREATE|EXECUTE|ADD)\\s+(?=\\w+\\s+(?!AS\\b|WITH\\b)[\\w'`]))?([a-z]\\w*)\\b.*");
    /** The words that begin a statement or a clause of Flink's, or that follow CREATE, EXECUTE and ADD. */
    private static final String[] WORDS =
            ("select insert upsert create alter drop set reset use with values table explain describe"
                            + " show execute begin end add remove load unload call update delete replace truncate compile analyze stop"
                            + " from where group order having limit join left right inner full cross union on and or as into partitioned like"
                            + " temporary system view function database catalog materialized model statement plan jar")
                    .split(" ");

    private Dialects() {}

    /** Takes a statement that Flink cannot read. A program or a cluster can choose Hive's dialect outside the file. */
    static boolean isHives(String statement) {
        return HIVE_CLAUSE.matcher(statement.replaceAll(Draft.QUOTED, "''")).matches();
    }

    /** Takes a statement that Flink cannot read. */
    static boolean beginsAsNoneOfFlinks(String statement) {
        Matcher start = START.matcher(statement);
        return start.matches() && Arrays.stream(WORDS).noneMatch(word -> Spelling.nearly(start.group(1), word));
    }
}
