// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads SQL files. */
public final class SqlFile {
    /** The project's folder. Maven names it; an IDE runs tests in it. */
    public static final Path PROJECT =
            Paths.get(System.getProperty("basedir", "")).toAbsolutePath();

    public static final Path REGISTER = PROJECT.resolve("sql/register.sql");

    static final List<Path> SETUP =
            Arrays.asList(REGISTER, PROJECT.resolve("sql/settings.sql"), PROJECT.resolve("sql/lookup_tables.sql"));

    /** A comment, the end of a statement, a quote that is never closed, or else a quoted text or one character. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--[^\r\n]*|/\\*(?!\\+).*?\\*/)|(?<end>;|\\z)|'[^']*'|`[^`]*`|(?<open>['`]|/\\*(?!\\+))|.",
            Pattern.DOTALL);

    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

    private SqlFile() {}

    /** One statement, without its comments or semicolon, and where it begins. It keeps its line breaks. */
    public static final class Statement {
        public final Path file;
        public final int line;
        public final String text;

        /** {@code text} begins on {@code line}, perhaps with blank lines. */
        Statement(Path file, int line, String text) {
            this.file = file;
            this.text = text.trim();
            this.line = line + lineBreaks(text.substring(0, text.indexOf(this.text)));
        }

        Statement with(String newText) {
            return new Statement(file, line, newText);
        }

        @Override
        public String toString() {
            return name(file) + ", line " + line;
        }
    }

    /**
     * What runs before each test and local run. Functions come from this build, whatever USING JAR names, and addresses
     * are left out.
     */
    public static List<String> setup() {
        Settings settings = new Settings();
        List<Statement> definitions = setup(settings);
        List<String> statements = settings.statements();
        definitions.forEach(statement -> statements.add(statement.text));
        return statements;
    }

    /** Hands the SET statements of the setup files to {@code settings}, and gives the others. */
    static List<Statement> setup(Settings settings) {
        return setup(settings, SETUP, new Variables());
    }

    static List<Statement> setup(Settings settings, List<Path> files, Variables variables) {
        List<Statement> definitions = new ArrayList<>();
        files.stream()
                .filter(Files::exists)
                .flatMap(file -> located(file).stream())
                .map(variables::fill)
                .forEach(statement -> {
                    if (!settings.read(statement)) {
                        definitions.add(settings.local(statement));
                    }
                });
        return definitions;
    }

    /** The statements of a file, without comments or semicolons. */
    public static List<String> statements(Path file) {
        return located(file).stream().map(statement -> statement.text).collect(Collectors.toList());
    }

    /** The same, with the line on which each begins. */
    public static List<Statement> located(Path file) {
        List<Statement> statements = new ArrayList<>();
        StringBuilder statement = new StringBuilder();
        int line = 1;
        for (Matcher token = TOKEN.matcher(read(file)); token.find(); ) {
            if (token.group("open") != null) {
                throw new IllegalArgumentException(
                        file + ", line " + (line + lineBreaks(statement)) + ": " + token.group() + " is never closed");
            } else if (token.group("end") != null) {
                statements.add(new Statement(file, line, statement.toString()));
                line += lineBreaks(statement);
                statement.setLength(0);
            } else {
                statement.append(token.group("comment") == null ? token.group() : blank(token.group()));
            }
        }
        statements.removeIf(each -> each.text.isEmpty());
        return statements;
    }

    /** A space and the line breaks of a text, so that what follows it stays on its line. */
    static String blank(String text) {
        return " " + text.replaceAll("[^\r\n]", "");
    }

    private static int lineBreaks(CharSequence text) {
        return LINE_BREAK.split(text, -1).length - 1;
    }

    /** A file's path from the project's folder, with forward slashes. */
    public static String name(Path file) {
        return (file.startsWith(PROJECT) ? PROJECT.relativize(file) : file)
                .toString()
                .replace('\\', '/');
    }

    /** A UTF-8 file's text, without a byte-order mark. Any other encoding is refused. */
    public static String read(Path file) {
        ByteBuffer bytes;
        try {
            bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file.toAbsolutePath(), e);
        }
        CharBuffer chars = CharBuffer.allocate(bytes.capacity());
        boolean malformed =
                StandardCharsets.UTF_8.newDecoder().decode(bytes, chars, true).isError();
        String text = new String(chars.array(), 0, chars.position());
        // UTF-16 with no byte-order mark decodes, but is full of zeros.
        int zero = text.indexOf('\0');
        if (malformed || zero >= 0) {
            throw new IllegalArgumentException(
                    file + ", line " + (1 + lineBreaks(zero < 0 ? text : text.substring(0, zero)))
                            + ": this is not UTF-8. Save the file as UTF-8, not as GBK, UTF-16 or another encoding.");
        }
        return text.replaceFirst("^\uFEFF", "");
    }
}
