package flinkudx.tool.rules;

import flinkudx.tool.bytecode.Flow;
import flinkudx.tool.model.Inputs;
import flinkudx.tool.report.ClassRule;
import flinkudx.tool.report.Findings;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds a reader of replies that takes a 5xx for an answer by accident. The client lets a reader answer for one if it
 * looks at the status, leaves the body alone and does not throw. That is an accident if it never tells a 5xx apart.
 */
final class ReplyRules {
    /** A status that no reader names, and that lies next to the 5xx. */
    private static final int UNKNOWN = 498;

    private final Inputs inputs;
    private final Findings findings;

    ReplyRules(Inputs inputs, Findings findings) {
        this.inputs = inputs;
        this.findings = findings;
    }

    void check() {
        inputs.code.flows().forEach(flow -> readers(flow).forEach(this::check));
    }

    /** The method itself if its class is a reader, and each lambda or method reference that it makes one of. */
    private Stream<Flow> readers(Flow flow) {
        if (flow.owner.interfaces.stream().anyMatch(name -> isOurs(name, "Call$Reader"))
                && Arrays.stream(Type.getArgumentTypes(flow.method.desc))
                        .anyMatch(type -> isOurs(type.getClassName(), "Reply"))
                && Modifier.isPublic(flow.method.access)) {
            return Stream.of(flow);
        }
        return flow.instructions()
                .filter(next -> next instanceof InvokeDynamicInsnNode
                        && isOurs(
                                Type.getReturnType(((InvokeDynamicInsnNode) next).desc)
                                        .getClassName(),
                                "Call$Reader"))
                // The reader of a batch never gets a 5xx.
                .filter(next -> flow.users(next).stream()
                        .noneMatch(
                                user -> user instanceof MethodInsnNode && ((MethodInsnNode) user).name.equals("bulk")))
                .flatMap(next -> inputs.code.targets(flow.owner.name, next).stream());
    }

    private boolean isOurs(String name, String simpleName) {
        return name.endsWith(simpleName) && inputs.isSupport(name.replace('/', '.'));
    }

    private void check(Flow reader) {
        Predicate<String> isReply = name -> isOurs(name, "Reply");
        StatusPath unknown = new StatusPath(inputs.code, isReply, reader, UNKNOWN);
        IntStream.of(500, 502, 503, 504)
                .filter(status ->
                        unknown.answers() && unknown.isSameAs(new StatusPath(inputs.code, isReply, reader, status)))
                .findFirst()
                .ifPresent(status -> findings.add(ClassRule.ERROR_AS_ANSWER.of(
                        reader.owner.name.replace('/', '.'),
                        "The reader " + unknown.place() + " gives an answer for status " + status + ".")));
    }
}
