package flinkudx.tool;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import flinkudx.tool.bytecode.ClassFiles;
import flinkudx.tool.guard.GuardedJvm;
import flinkudx.tool.report.Rules;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packages stand in layers. */
class LayersTest {
    private static final String TOOL = "flinkudx.tool.";

    private static Map<String, Set<String>> uses;

    @BeforeAll
    static void readTheClasses() throws IOException {
        uses = new TreeMap<>();
        for (ClassNode node : ClassFiles.parse(GuardedJvm.home(Rules.class), name -> true)) {
            uses.computeIfAbsent(packageOf(node.name.replace('/', '.')), key -> new TreeSet<>())
                    .addAll(ClassFiles.uses(node));
        }
    }

    private static String packageOf(String name) {
        return name.replaceFirst("\\.[^.]*\\z", "");
    }

    /** Our other packages that a package uses. */
    private static Set<String> below(String name) {
        return uses.get(name).stream()
                .map(LayersTest::packageOf)
                .filter(other -> uses.containsKey(other) && !other.equals(name))
                .collect(Collectors.toSet());
    }

    @Test
    void packagesHaveNoCycle() {
        Set<String> left = new TreeSet<>(uses.keySet());
        assertTrue(left.contains(TOOL + "run") && below(TOOL + "run").contains(TOOL + "trial"), left.toString());
        for (int round = 0; round < uses.size(); round++) {
            left.removeIf(name -> Collections.disjoint(below(name), left));
        }
        assertEquals(Collections.emptySet(), left, "These are in a cycle, or use one");
    }

    @ParameterizedTest
    @ValueSource(strings = {"report", "bytecode", "guard"})
    void lowestPackagesUseNoOther(String name) {
        assertEquals(Collections.emptySet(), below(TOOL + name));
    }

    @Test
    void toolKnowsNothingOfMavenOrTheGoals() {
        uses.forEach((name, used) -> assertEquals(
                Collections.emptyList(),
                used.stream()
                        .filter(other -> name.startsWith(TOOL)
                                && other.matches("org\\.apache\\.maven\\..*|javassist\\..*|flinkudx\\.(?!tool\\.).*"))
                        .collect(Collectors.toList()),
                name));
    }
}
