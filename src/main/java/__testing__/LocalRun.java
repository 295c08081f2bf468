package __testing__;

import __testing__.SqlFile.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The statements of a run on this machine. The tool has a copy of the kit, compiled from the templates where they lie,
 * and this class stands in that package to reach what the kit does not show its users.
 */
public final class LocalRun {
    private final Settings settings = new Settings();
    private final Variables variables = new Variables();
    private final List<Statement> definitions = SqlFile.setup(settings, SqlFile.SETUP, variables);
    private final List<String> script = new ArrayList<>();

    /** Takes a job file, which loses its addresses, as the setup files do. */
    public void addJob(Path file) {
        JobFile.withoutCopies(definitions, SqlFile.located(file));
        for (Statement statement : SqlFile.located(file)) {
            if (!settings.read(variables.fill(statement)) && !statement.text.matches("(?is)ADD\\s+JAR.*")) {
                add(settings.local(variables.fill(statement)));
            }
        }
    }

    /** Takes any other file, which is as good as typed. */
    public void addScript(Path file) {
        SqlFile.located(file).forEach(statement -> add(variables.fill(statement)));
    }

    /** The shell has the real connectors, so a table's options need their values too. */
    private void add(Statement statement) {
        variables.requireAll(statement.text, ", for " + statement);
        script.add(statement.text);
    }

    public void parameter(String name, String value) {
        settings.parameter(name, value);
    }

    /** The names of the addresses that were left out. */
    public Set<String> withheld() {
        return settings.withheld();
    }

    /** What runs first: the settings, the functions and the lookup tables. */
    public List<String> setup() {
        List<String> setup = settings.statements();
        definitions.forEach(statement -> setup.add(statement.text));
        return setup;
    }

    public List<String> script() {
        return script;
    }
}
