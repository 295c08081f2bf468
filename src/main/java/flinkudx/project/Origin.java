package flinkudx.project;

import java.io.IOException;
import java.io.StringReader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** What udx/origin.properties records: the options that a project was made with, and a hash of each file of ours. */
public class Origin {
    public static final String FILE = "udx/origin.properties";
    /** The pom as we wrote it. Whatever differs from this in pom.xml is the user's. */
    public static final String POM = "udx/origin.xml";

    protected static final List<String> OPTIONAL =
            Arrays.asList("layout", "scalarPackage", "tablePackage", "aggregatePackage", "asyncPackage");
    private static final List<String> REQUIRED =
            Arrays.asList("groupId", "artifactId", "version", "package", "flinkVersion", "javaVersion", "functions");
    private static final String FORMAT = "2";

    public final Map<String, String> options = new HashMap<>();
    /** By the file's path. */
    public final Map<String, String> hashes = new TreeMap<>();

    protected final Folder folder;

    protected Origin(Folder folder) {
        this.folder = folder;
        OPTIONAL.forEach(option -> options.put(option, "default"));
    }

    public static Origin read(Folder folder) {
        Origin origin = new Origin(folder);
        Properties record = parse(folder.text(FILE));
        for (String key : record.stringPropertyNames()) {
            // Nothing outside udx/ is ours, whatever the record says.
            boolean isFile = key.startsWith("udx/") && !key.contains("..");
            (isFile ? origin.hashes : origin.options)
                    .put(key, record.getProperty(key).trim());
        }
        String format = origin.options.remove("format");
        if (format == null || !origin.options.keySet().containsAll(REQUIRED)) {
            throw new Refusal(FILE + " is damaged. Restore it from version control.");
        } else if (!format.equals(FORMAT)) {
            throw new Refusal("A newer archetype wrote " + FILE + " (format " + format + "). Use that one.");
        }
        return origin;
    }

    protected static Properties parse(String text) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal(FILE + " cannot be read: " + e.getMessage());
        }
        return properties;
    }

    /** Whether a file of ours has another text than we gave it. A file that is gone, or binary, holds no edit. */
    public boolean isEdited(String path) {
        return folder.has(path)
                && !Descriptor.isBinary(path)
                && !hash(folder.text(path)).equals(hashes.get(path));
    }

    protected String hash(String text) {
        return Descriptor.hash(text);
    }

    /** The pom as it was generated. */
    public String pom() {
        if (!folder.has(POM) || isEdited(POM)) {
            return new Templates(options).file(POM);
        }
        return folder.read(POM);
    }
}
