package flinkudx.tool.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;

import flinkudx.tool.Sample;
import flinkudx.tool.model.Request;
import flinkudx.tool.report.ClassRule;
import flinkudx.tool.report.Finding;
import flinkudx.tool.report.Rule;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules that only read bytecode, and whose functions need our support code or come in numbers. */
class CodeRulesTest {
    private static final Map<String, String> ACCIDENTS = new TreeMap<>();
    private static final Map<String, String> MEANT = new TreeMap<>();
    private static List<Finding> findings;

    static {
        ACCIDENTS.put("YesOrNo", "r -> r.status() == 200 ? \"yes\" : \"no\"");
        ACCIDENTS.put("NullUnlessGood", "r -> { if (r.status() / 100 != 2) return null; return r.text(); }");
        ACCIDENTS.put("ByAHelper", "r -> Help.isGood(r) ? r.text() : null");
        ACCIDENTS.put(
                "Switches",
                "r -> { switch (r.status()) { case 200: return r.text(); case 503: return \"busy\"; default: return null; } }");
        ACCIDENTS.put(
                "Anonymous",
                "new Call.Reader<Reply, String>() { public String read(Reply r) { int s = r.status(); return s >= 400 ? null : r.text(); } }");
        MEANT.put("Expects", "r -> r.status() == 404 ? \"no\" : r.expect(200) == null ? null : \"yes\"");
        MEANT.put("NamesTheFailure", "r -> r.status() >= 500 ? \"down\" : r.status() == 200 ? \"yes\" : \"no\"");
        MEANT.put("Throws", "r -> { if (!Help.isGood(r)) throw new IllegalStateException(); return \"yes\"; }");
        MEANT.put("GivesTheStatus", "r -> String.valueOf(r.status())");
        MEANT.put("ReadsTheBody", "r -> r.status() == 404 ? null : r.text()");
    }

    @BeforeAll
    static void check(@TempDir Path folder) throws Exception {
        Sample sample = new Sample(folder).sources(Paths.get("src/main/resources/archetype-resources/udx/main/java"));
        sample.source(
                "a.Help", "class Help { static boolean isGood(__support__.Reply r) { return r.status() == 200; } }");
        for (Map<String, String> readers : Arrays.asList(ACCIDENTS, MEANT)) {
            for (String name : readers.keySet()) {
                sample.source(
                        "a." + name,
                        "import __support__.*;",
                        "class " + name + " { Call.Reader<Reply, String> reader = " + readers.get(name) + "; }");
            }
        }
        for (String name : new String[] {"One", "Two", "Accepted"}) {
            sample.source(
                    "a." + name,
                    "class " + name + " { Object mapper = new"
                            + " org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper() {}; }");
        }
        sample.source(
                "a.Overloads",
                "public class Overloads extends ScalarFunction {",
                "public Double eval(int n) { return n * Math.random(); }",
                "public Double eval(long n) { return n + Math.random(); } }");
        sample.source(
                "a.Batches",
                "class Batches { Object bulk(__support__.ServiceClient client) {",
                "return client.<Long, String>bulk(keys -> client.get(), r -> r.status() == 200 ? new HashMap<>() : null); } }");
        sample.file(Request.Key.ACCEPTED, "accepted.txt", "flink-shaded a.Accepted");
        findings = sample.check().shown();
    }

    private static List<Finding> of(Rule rule) {
        return findings.stream().filter(finding -> finding.rule == rule).collect(Collectors.toList());
    }

    @Test
    void onlyAReaderThatNeverTellsA5xxApartIsWarned() {
        assertEquals(
                new ArrayList<>(ACCIDENTS.keySet()),
                of(ClassRule.ERROR_AS_ANSWER).stream()
                        .map(finding -> finding.subject.replaceAll("^a\\.|\\$.*", ""))
                        .collect(Collectors.toList()),
                findings.toString());
    }

    @Test
    void oneCauseIsOneFinding() {
        for (Rule rule :
                Arrays.asList(ClassRule.FLINK_SHADED, ClassRule.PRIMITIVE_PARAMETER, ClassRule.NOT_DETERMINISTIC)) {
            assertEquals(1, of(rule).size(), findings.toString());
        }
        assertEquals("2 classes use it: One, Two.", of(ClassRule.FLINK_SHADED).get(0).what);
    }
}
