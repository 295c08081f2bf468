package flinkudx.tool.bytecode;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The classes of a jar or a folder, and what each extends. It loads none of them. Names have dots. */
public final class Hierarchy {
    private static final String FLINKS_OWN =
            "org\\.apache\\.flink\\.(table|api|streaming|runtime|connector|formats|cdc|cep|shaded)\\..*";

    private final Map<String, String> parents = new TreeMap<>();

    public Hierarchy(Path place) throws IOException {
        ClassFiles.read(
                place,
                name -> true,
                reader -> parents.put(
                        reader.getClassName().replace('/', '.'),
                        String.valueOf(reader.getSuperName()).replace('/', '.')));
    }

    public Set<String> names() {
        return parents.keySet();
    }

    public boolean has(String name) {
        return parents.containsKey(name);
    }

    /** The classes that extend a function class of Flink's, and are not themselves a packed part of Flink. */
    public List<String> functions() {
        return names().stream()
                .filter(name -> !name.matches(FLINKS_OWN) && isFunction(name))
                .collect(Collectors.toList());
    }

    private boolean isFunction(String name) {
        String next = name;
        for (int depth = 0; has(next) && depth < parents.size(); depth++) {
            next = parents.get(next);
            if (next.matches("org\\.apache\\.flink\\.table\\.functions\\.\\w+Function")) {
                return !next.endsWith("LookupFunction");
            }
        }
        return false;
    }
}
