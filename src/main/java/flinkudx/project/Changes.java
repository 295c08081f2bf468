package flinkudx.project;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a goal will do to a project. {@link #apply} does all of it or none of it. */
public final class Changes {
    private interface Undo {
        void run() throws IOException;
    }

    private final Folder folder;
    /** The new bytes of each file, or null for one that goes. */
    private final Map<String, String> files = new LinkedHashMap<>();

    private final Deque<Undo> undo = new ArrayDeque<>();

    public Changes(Folder folder) {
        this.folder = folder;
    }

    /** Writes a file of ours. A text gets the line ends of the pom, and is left alone if it differs only in those. */
    public void write(String path, String text) {
        if (Descriptor.isBinary(path)) {
            writeBytes(path, text);
        } else if (!folder.has(path) || !Descriptor.hash(folder.text(path)).equals(Descriptor.hash(text))) {
            writeBytes(path, Folder.bytesOf(text.replaceAll("\r?\n", Folder.lineEnd(folder.read("pom.xml")))));
        }
    }

    public void writeBytes(String path, String bytes) {
        if (!folder.has(path) || !folder.read(path).equals(bytes)) {
            files.put(path, bytes);
        }
    }

    public void delete(String path) {
        if (folder.has(path)) {
            files.put(path, null);
        }
    }

    /** Gives a line for each file that has changed, or for each folder where many have. */
    public List<String> apply() {
        List<String> summary = summary();
        try {
            for (Map.Entry<String, String> file : files.entrySet()) {
                change(folder.root.resolve(file.getKey()), file.getValue());
            }
        } catch (IOException e) {
            rollBack(e);
            throw new Refusal("A file could not be written: " + e);
        }
        return summary;
    }

    private void change(Path file, String bytes) throws IOException {
        byte[] before = Files.isRegularFile(file) ? Files.readAllBytes(file) : null;
        if (bytes == null) {
            Files.delete(file);
            undo.push(
                    () -> Files.write(Files.createDirectories(file.getParent()).resolve(file.getFileName()), before));
            // File.delete takes a folder only if it is empty.
            Path parent = file.getParent();
            while (!Files.isSymbolicLink(parent) && parent.toFile().delete()) {
                parent = parent.getParent();
            }
            return;
        }
        createFolder(file.getParent());
        if (before == null) {
            Files.createFile(file);
            undo.push(() -> Files.delete(file));
        } else if (Files.isWritable(file)) {
            undo.push(() -> Files.write(file, before));
        }
        Files.write(file, bytes.getBytes(StandardCharsets.ISO_8859_1));
    }

    private void createFolder(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            createFolder(path.getParent());
            Files.createDirectory(path);
            undo.push(() -> Files.delete(path));
        }
    }

    private void rollBack(IOException cause) {
        List<IOException> failures = new ArrayList<>();
        while (!undo.isEmpty()) {
            try {
                undo.pop().run();
            } catch (IOException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw new IllegalStateException(
                    "A file could not be written, and these could not be put back: " + failures, cause);
        }
    }

    private List<String> summary() {
        Map<String, List<String>> groups = new TreeMap<>();
        files.forEach((path, bytes) -> {
            String verb = bytes == null ? "Removed " : folder.has(path) ? "Changed " : "Added   ";
            String parent = path.substring(0, path.lastIndexOf('/') + 1);
            groups.computeIfAbsent(verb + parent, key -> new ArrayList<>()).add(verb + path);
        });
        List<String> lines = new ArrayList<>();
        groups.forEach((group, members) -> {
            if (members.size() > 3) {
                lines.add(group + " (" + members.size() + " files)");
            } else {
                lines.addAll(members);
            }
        });
        return lines;
    }
}
