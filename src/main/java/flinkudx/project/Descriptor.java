package flinkudx.project;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Lists and hashes our files for ours.vm, since Velocity can do neither. It has only the JDK beside it there. */
public final class Descriptor {
    private Descriptor() {}

    /** Each template under udx/, with the condition that archetype-metadata.xml gives it. */
    public static Map<String, String> ourTemplates()
            throws IOException, URISyntaxException, ParserConfigurationException, SAXException {
        Path home = Paths.get(Descriptor.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home, (ClassLoader) null)) {
            Path root = jar == null ? home : jar.getPath("/");
            List<String> templates = list(root.resolve("archetype-resources"));
            NodeList sets = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(Files.newInputStream(root.resolve("META-INF/maven/archetype-metadata.xml")))
                    .getElementsByTagName("fileSet");
            Map<String, String> conditions = new TreeMap<>();
            for (int i = 0; i < sets.getLength(); i++) {
                Element set = (Element) sets.item(i);
                String condition = set.hasAttribute("includeCondition") ? set.getAttribute("includeCondition") : "true";
                Pattern included = regex(set, "include");
                Pattern excluded = regex(set, "exclude");
                templates.stream()
                        .filter(path -> included.matcher(path).matches()
                                && !excluded.matcher(path).matches())
                        .forEach(path -> conditions.put(path, condition));
            }
            return conditions;
        }
    }

    private static List<String> list(Path templates) throws IOException {
        try (Stream<Path> files = Files.walk(templates.resolve("udx"))) {
            return files.filter(Files::isRegularFile)
                    .map(file -> templates.relativize(file).toString().replace('\\', '/'))
                    .collect(Collectors.toList());
        }
    }

    private static Pattern regex(Element set, String tag) {
        NodeList patterns = set.getElementsByTagName(tag);
        return Pattern.compile(IntStream.range(0, patterns.getLength())
                .mapToObj(i -> patterns.item(i).getTextContent().replace(".", "\\."))
                .map(pattern ->
                        pattern.replace("**/", "(.+/)?").replace("**", ".+").replace("*", "[^/]*"))
                .collect(Collectors.joining("|")));
    }

    /** The hash of the file that a Java template gives. Those hold only references, so this spares a second parse. */
    public static String hashFilled(String template, Map<String, String> values) {
        try (Scanner file = new Scanner(Descriptor.class.getResourceAsStream(template), "UTF-8")) {
            String text = file.useDelimiter("\\A").next();
            for (Map.Entry<String, String> value : values.entrySet()) {
                text = text.replace("${" + value.getKey() + "}", value.getValue());
            }
            return hash(text);
        }
    }

    /** Whether a file of ours is copied as it is, and not filled in. */
    public static boolean isBinary(String path) {
        return path.endsWith(".jar");
    }

    /** The bytes of a binary template. */
    public static byte[] bytes(String template) throws IOException {
        URLConnection file = Descriptor.class.getResource(template).openConnection();
        // A cached connection would keep the archetype's jar open.
        file.setUseCaches(false);
        byte[] bytes = new byte[file.getContentLength()];
        try (DataInputStream in = new DataInputStream(file.getInputStream())) {
            in.readFully(bytes);
        }
        return bytes;
    }

    /** Tells whether a text has changed. Line ends do not count. */
    public static String hash(String text) {
        return hashBytes(text.replace("\r\n", "\n").replace('\r', '\n').getBytes(StandardCharsets.UTF_8));
    }

    public static String hashBytes(byte[] bytes) {
        return UUID.nameUUIDFromBytes(bytes).toString().replace("-", "");
    }
}
