package flinkudx.tool.jobs;

import __testing__.JobFile;
import __testing__.SqlFile;
import __testing__.SqlFile.Statement;
import flinkudx.tool.bytecode.ClassFiles;
import flinkudx.tool.model.Inputs;
import flinkudx.tool.model.Members;
import flinkudx.tool.report.CommonRule;
import flinkudx.tool.report.Findings;
import flinkudx.tool.report.JobRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.functions.AsyncTableFunction;

/** Tells a statement that the cluster would refuse from one that only cannot be planned here, and words the finding. */
final class JobRefusals {
    private static final Pattern POSITION =
            Pattern.compile("(?i)(?:From|At) line (\\d+), column \\d+(?: to line \\d+, column \\d+)?:?");
    private static final Pattern NO_FUNCTION = Pattern.compile("No match found for function signature ([^(]+)\\(");
    private static final Pattern NO_TABLE =
            Pattern.compile("Object '([^']+)' not found|(?:Cannot find|Source) table '([^']+)'"
                    + "|(?:Table|View|Sink)(?: with identifier)? '?(\\S+?)'? (?:does not|doesn't) exist");
    private static final Pattern FUNCTION =
            Pattern.compile("(?is)CREATE\\b[\\w\\s]*\\bFUNCTION\\b.*?\\bAS\\s*'([^']*)'.*");
    /** Syntax that only Realtime Compute (VVR) has, and the variables of its console. */
    private static final Pattern VENDOR_SYNTAX =
            Pattern.compile("(?is)\\bAS\\s+(TABLE|DATABASE)\\b|[$][{]|\\bPERIOD\\s+FOR\\b"
                    + "|\\bFUNCTION\\s*''|\\bEMIT\\s+(WITH|WITHOUT|AFTER)\\b|\\bUSING\\s+(CONNECTION|TEMPLATE)\\b");
    /** Some built-in functions of VVR that Apache Flink lacks, or gained later. */
    private static final Pattern VENDOR_FUNCTION = Pattern.compile(
            "(?i)(MULTI_)?KEYVALUE|STRING_SPLIT|JSON_TUPLE|GENERATE_SERIES"
                    + "|MEDIAN|HASH_CODE|MURMUR_HASH|DATE_(ADD|SUB|FORMAT_TZ)|DATEDIFF|TO_TIMESTAMP_TZ|ML_PREDICT|VECTOR_SEARCH");

    private final JobFile job;
    private final Findings findings;
    /** The statement that should have made each name. */
    private final Map<String, Statement> missing = new HashMap<>();

    private final Set<String> packages = new HashSet<>();
    private final Set<String> asyncTableFunctions = new HashSet<>();
    private boolean otherCatalog;
    private boolean otherModule;

    JobRefusals(JobFile job, Inputs inputs, Findings findings) {
        inputs.code
                .classes()
                .forEach(node -> packages.add(
                        StringUtils.chop(ClassFiles.folder(node.name)).replace('/', '.')));
        this.job = job;
        this.findings = findings;
    }

    void missing(Statement statement) {
        JobFile.created(statement).ifPresent(name -> missing.put(name, statement));
    }

    /** Flink takes any class in CREATE FUNCTION, so this looks for it. */
    void defined(Statement statement, boolean inSetup) {
        Matcher function = FUNCTION.matcher(statement.text);
        if (!function.matches()) {
            return;
        }
        String name = function.group(1);
        Class<?> type = Members.load(name);
        String itsPackage = name.replaceFirst("\\.?[^.]*\\z", "");
        if (type != null) {
            packages.add(itsPackage);
            if (AsyncTableFunction.class.isAssignableFrom(type)) {
                JobFile.created(statement).ifPresent(asyncTableFunctions::add);
            }
            return;
        }
        missing(statement);
        if (inSetup) {
            return;
        } else if (packages.contains(itsPackage)) {
            refuse(subject(statement, 0), "The jar has no class " + name + ".", "correct the name of the class.");
        } else {
            findings.add(CommonRule.NOT_CHECKED.of(subject(statement, 0), name + " is not in this jar."));
        }
    }

    void report(Statement statement, Throwable failure) {
        List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
        String message = causes.stream()
                .map(Throwable::getMessage)
                .filter(text -> text != null)
                .collect(Collectors.joining("\n"));
        Matcher position = POSITION.matcher(message);
        int linesIn = position.find() ? Integer.parseInt(position.group(1)) - 1 : 0;
        String subject = subject(statement, linesIn < statement.text.split("\\R").length ? Math.max(linesIn, 0) : 0);
        String words = statement.text.replaceAll("'[^']*'", "''");
        Optional<String> excuse = excuse(words, message, causes);
        Optional<String> lateral = asyncTableFunctions.stream()
                .filter(name -> calls(words, name)
                        && message.toLowerCase(Locale.ROOT).contains("function signature " + name + "("))
                .findFirst();
        missing(statement);
        if (excuse.isPresent()) {
            findings.add(CommonRule.NOT_CHECKED.of(subject, excuse.get()));
        } else if (lateral.isPresent() && JobRules.VERSION.matches("(1|2\\.[01])\\..*")) {
            findings.add(JobRule.ASYNC_LATERAL.of(
                    subject,
                    "LATERAL TABLE calls the async function " + lateral.get()
                            + ", so the rest of the statement was not checked."));
        } else {
            refuse(subject, summary(causes), fix(message));
        }
    }

    static String subject(Statement statement, int linesIn) {
        return SqlFile.name(statement.file) + ":" + (statement.line + linesIn);
    }

    private void refuse(String subject, String what, String fix) {
        findings.add(JobRule.JOB_REFUSED.of(subject, what).fix(fix));
    }

    private static boolean calls(String words, String function) {
        return Pattern.compile("(?i)\\b" + Pattern.quote(function) + "`?\\s*\\(")
                .matcher(words)
                .find();
    }

    /** Why the failure says nothing about the cluster, if that is so. */
    private Optional<String> excuse(String words, String message, List<Throwable> causes) {
        Matcher function = NO_FUNCTION.matcher(message);
        Matcher table = NO_TABLE.matcher(message);
        if (causes.get(0) instanceof JobFile.Elsewhere || causes.get(0) instanceof JobPlan.Unreadable) {
            otherCatalog |= words.matches("(?is)USE\\b.*");
            otherModule |= words.matches("(?is)LOAD\\b.*");
            return Optional.of(causes.get(0).getMessage());
        } else if (message.startsWith("SQL parse failed. Encountered \"sum\"")
                && words.matches("(?is)CREATE\\b.*[(,]\\s*sum\\s+\\w.*")) {
            return Optional.of("VVR's manual has a column named sum, but Apache Flink refuses that keyword. Write"
                    + " `sum`, and the statement runs on any Flink and is checked.");
        } else if (message.startsWith("SQL parse failed")) {
            return Optional.of("This is syntax of Realtime Compute (VVR), which Apache Flink cannot read.")
                    .filter(reason -> VENDOR_SYNTAX.matcher(words).find());
        } else if (words.matches("(?is).*\\bAS\\s+OF\\s+PROCTIME\\s*\\(.*") && message.contains("PROCTIME")) {
            return Optional.of("Only Realtime Compute (VVR) takes AS OF PROCTIME(). Name a column that is declared"
                    + " AS PROCTIME(), and the statement runs on any Flink and is checked.");
        } else if (function.find()) {
            String name = function.group(1).replaceFirst(".*\\.", "");
            if (VENDOR_FUNCTION.matcher(name).matches()) {
                return Optional.of(name + " is a function of Realtime Compute (VVR), which this Flink lacks.");
            } else if (otherModule || words.matches("(?is).*\\.`?" + Pattern.quote(name) + "`?\\s*\\(.*")) {
                return Optional.of("The function " + name + " may come from a catalog or a module.");
            }
            return needs(name);
        } else if (table.find()) {
            String path = Stream.of(table.group(1), table.group(2), table.group(3))
                    .filter(text -> text != null)
                    .findFirst()
                    .get();
            String name = path.replace("`", "").replaceFirst("default_catalog\\.default_database\\.", "");
            Optional<String> cause = needs(name.replaceFirst(".*\\.", ""));
            return cause.isPresent() || !otherCatalog && misspelt(name).isPresent()
                    ? cause
                    : Optional.of("The file does not create " + name + ", so it is taken to be in a catalog.");
        } else if (message.matches("(?is).*(catalog|database)\\b[^\n]* (does not|doesn't) exist.*")
                || otherCatalog && message.matches("(?s).*(already exists|option key 'connector').*")
                // Older Flink versions fail so on a function of an unknown catalog.
                || causes.get(causes.size() - 1) instanceof NullPointerException
                        && words.matches("(?s).*\\.`?\\w+`?\\s*\\(.*")) {
            return Optional.of("It needs a catalog or a database that the file does not create.");
        } else if (message.contains("should be registered in the HintStrategyTable")) {
            return Optional.of("It has a hint that this Flink lacks.");
        } else if (causes.stream().anyMatch(cause -> cause instanceof SecurityException)
                || job.withheld().stream().anyMatch(key -> key.contains(".") && message.contains(key))) {
            return Optional.of("Planning it would call a service, or write a file.");
        }
        return missing.keySet().stream()
                .filter(name -> calls(words, name) && message.contains("annot"))
                .findFirst()
                .flatMap(this::needs);
    }

    private Optional<String> needs(String name) {
        return Optional.ofNullable(missing.get(name.toLowerCase(Locale.ROOT)))
                .map(origin -> "It needs " + name + " from " + origin + ", which could not be made here.");
    }

    /** A table that the file creates, with nearly this name. It differs only in case, or nothing else uses it. */
    private Optional<String> misspelt(String name) {
        return Arrays.stream(job.flink().listTables())
                .filter(table -> table.equalsIgnoreCase(name) || distance(table, name) <= 2 && uses(table) == 1)
                .findFirst();
    }

    private long uses(String table) {
        Pattern word = Pattern.compile("\\b" + Pattern.quote(table) + "\\b");
        return job.statements().stream()
                .filter(statement -> word.matcher(statement.text).find())
                .count();
    }

    @SuppressWarnings("deprecation") // Its successor is in a library that older Flink versions lack.
    private static int distance(String one, String other) {
        return StringUtils.getLevenshteinDistance(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }

    /** Flink's own words, without its wrappers, plans, lists of tokens, and the table's options, which may be secret. */
    private static String summary(List<Throwable> causes) {
        List<String> parts = new ArrayList<>();
        for (Throwable cause : causes) {
            String text = POSITION.matcher(cause.getMessage() == null ? "" : cause.getMessage())
                    .replaceAll("")
                    .replaceFirst("(?s)(Was expecting|Table options are:|The current plan|related rel plan).*", "")
                    .replaceFirst(
                            "(?s)^(Cannot generate a valid execution plan|Error (occurred )?while applying rule).*", "")
                    .replaceAll(
                            "SQL (validation|parse) failed\\.|(\\w+\\.)+\\w+(Exception|Error):|default_catalog\\.default_database\\.",
                            "")
                    .replaceAll("\\s+", " ")
                    .replace(" .", ".")
                    .trim();
            if (!text.isEmpty() && parts.stream().noneMatch(part -> part.contains(text))) {
                parts.add(text);
            }
        }
        return parts.isEmpty()
                ? causes.get(causes.size() - 1).toString()
                : StringUtils.abbreviate(String.join(" ", parts), 700);
    }

    private String fix(String message) {
        Matcher function = NO_FUNCTION.matcher(message);
        Matcher table = NO_TABLE.matcher(message);
        if (function.find()) {
            return Arrays.stream(job.flink().listUserDefinedFunctions())
                            .filter(name -> distance(name, function.group(1)) <= 2)
                            .map(name -> "did you mean " + name + "? Otherwise ")
                            .findFirst()
                            .orElse("")
                    + "correct the name, or add it to sql/register.sql. If only the cluster has this function, accept the finding.";
        } else if (table.find()) {
            return "correct the name: the file creates a table whose name is nearly the same.";
        } else if (message.contains("'retract'")) {
            return "give the function a retract method, since its input updates, or aggregate before the updates begin.";
        } else if (message.contains("'merge'")) {
            return "give the function merge(ACC, Iterable<ACC>), since this window joins partial results.";
        } else if (message.contains("doesn't support consuming")) {
            return "write to a sink that takes updates, such as upsert-kafka or a table with a PRIMARY KEY, or aggregate in windows.";
        } else if (message.matches("(?is).*\\basync\\s*(scalar\\s*)?function[^\n]*\\bjoin.*")) {
            return JobRule.BEFORE_THE_JOIN;
        } else if (message.matches("(?is).*\\basync\\s*(correlate|(scalar|table)\\s*function).*")) {
            return JobRule.LOOKUP_JOIN;
        } else if (message.startsWith("SQL parse failed")) {
            return "look for a missing comma or semicolon, and put backticks round a name that is a keyword."
                    + " If only your platform has this syntax, accept the finding.";
        }
        return "correct the statement as the message says.";
    }
}
