package flinkudx.tool.rules;

import flinkudx.tool.bytecode.ClassFiles;
import flinkudx.tool.bytecode.Code;
import flinkudx.tool.bytecode.Flow;
import flinkudx.tool.bytecode.Influence;
import flinkudx.tool.model.Kinds;
import flinkudx.tool.model.Members;
import flinkudx.tool.report.ClassRule;
import flinkudx.tool.report.Findings;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.InstantiationUtil;

/** Checks what the functions' code does, by reading its bytecode. */
final class CodeRules {
    private static final String BLOCKING = ".*Future\\w*\\.(get|join|await|sync)|java\\.lang\\.Thread\\.(sleep|join)"
            + "|java\\.util\\.concurrent\\.(TimeUnit\\.sleep|CountDownLatch\\.await|\\w*BlockingQueue\\.take)"
            + "|.*HttpClient\\.(send|execute)|okhttp3\\.Call\\.execute|java\\.sql\\.\\w*Statement\\.execute\\w*"
            + "|java\\.net\\.URL\\.openStream|.*URLConnection\\.(connect|getInputStream|getResponseCode)";
    private static final String CHANGING = ".*Random\\w*\\.(next\\w+|ints|longs|doubles|random\\w*)"
            + "|java\\.lang\\.(Math\\.random|System\\.(currentTimeMillis|nanoTime))"
            + "|java\\.util\\.UUID\\.randomUUID|java\\.time\\.\\w+\\.now";

    private final Code code;
    private final Findings findings;

    CodeRules(Code code, Findings findings) {
        this.code = code;
        this.findings = findings;
    }

    void checkShadedFlink() {
        for (ClassNode type : code.classes()) {
            ClassFiles.uses(type).stream()
                    .filter(name -> name.startsWith("org.apache.flink.shaded."))
                    .findFirst()
                    .ifPresent(name -> findings.add(
                            ClassRule.FLINK_SHADED.of(type.name.replace('/', '.'), "It uses " + name + ".")));
        }
    }

    /** {@code direct} is false for a function that only lookup tables use. */
    void check(Class<?> type, boolean direct) {
        for (Method open : Members.methods(type, "open")) {
            Flow flow = flowOf(open);
            if (flow != null
                    && !Arrays.equals(open.getParameterTypes(), new Class<?>[] {FunctionContext.class})
                    && callers(type, flow)
                            .allMatch(caller ->
                                    caller.method.name.equals("open") && caller.method.desc.equals(flow.method.desc))) {
                findings.add(ClassRule.OPEN_SIGNATURE.of(type.getName(), Members.show(open) + " is never called."));
            }
        }
        if (Kinds.isAsync(type)) {
            checkBlocking(type);
        }
        if (direct
                && Kinds.is(type, "AsyncScalarFunction")
                && !findings.has(ClassRule.TIMEOUT_SIGNATURE, type.getName())) {
            Members.methods(type, "timeout").stream()
                    .filter(timeout ->
                            Arrays.asList(timeout.getParameterTypes()).contains(CompletableFuture.class))
                    .filter(timeout -> flowOf(timeout) != null
                            && callers(type, flowOf(timeout)).count() == 0)
                    .forEach(timeout -> findings.add(ClassRule.TIMEOUT_IGNORED.of(
                            type.getName(),
                            Members.show(timeout) + " belongs to an async scalar function, and nothing calls it.")));
        }
    }

    private void checkBlocking(Class<?> type) {
        // A lambda is left out: it usually runs on another thread.
        for (Flow flow : code.reach(type, "eval", (from, next) -> next instanceof MethodInsnNode)) {
            flow.calls()
                    .filter(call -> Flow.name(call).matches(BLOCKING) && !isKnownToBeDone(flow, call))
                    .forEach(call -> findings.add(
                            ClassRule.BLOCKING_CALL.of(type.getName(), "eval blocks in " + flow.show(call) + ".")));
        }
    }

    private boolean isKnownToBeDone(Flow flow, MethodInsnNode wait) {
        return wait.owner.contains("Future")
                && flow.calls()
                        .anyMatch(call -> call.name.equals("isDone")
                                && flow.index(call) < flow.index(wait)
                                && origins(flow, call).equals(origins(flow, wait)));
    }

    /** Two reads of one field count as the same. */
    private Set<Object> origins(Flow flow, MethodInsnNode call) {
        return flow.receivers(call).stream()
                .<Object>map(source -> source instanceof FieldInsnNode ? code.key((FieldInsnNode) source) : source)
                .collect(Collectors.toSet());
    }

    void check(UserDefinedFunction function) throws IllegalAccessException {
        if (function.isDeterministic()) {
            checkChance(function.getClass());
        }
        try {
            Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            checkTransient(function.getClass(), function, InstantiationUtil.clone(function), seen);
        } catch (IOException | ClassNotFoundException e) {
            // ClassRules reports a function that cannot be serialized.
        }
    }

    private void checkChance(Class<?> type) {
        List<Flow> reach = code.reach(type, "eval", (from, next) -> true);
        boolean seeded = reach.stream()
                .flatMap(Flow::calls)
                .anyMatch(call -> (Flow.name(call) + call.desc).matches(".*Random\\.(<init>|setSeed)\\(J\\)V"));
        for (Flow flow : reach) {
            flow.calls()
                    .filter(call -> Flow.name(call).matches(CHANGING) && !(seeded && call.owner.endsWith("Random"))
                            || (Flow.name(call) + call.desc).equals("java.util.Date.<init>()V"))
                    .filter(call -> call.name.equals("nextBytes")
                            || (call.name.equals("<init>")
                                            ? flow.receivers(call)
                                            : Collections.<AbstractInsnNode>singleton(call))
                                    .stream()
                                            .anyMatch(value ->
                                                    new Influence(code, type, reach).shapesResult(flow, value)))
                    .forEach(call -> findings.add(ClassRule.NOT_DETERMINISTIC.of(
                            type.getName(), "isDeterministic() is true, but eval calls " + flow.show(call) + ".")));
        }
    }

    /** Compares an object with the copy that a worker gets, and then the project's objects that it holds. */
    private void checkTransient(Class<?> function, Object original, Object copy, Set<Object> seen)
            throws IllegalAccessException {
        for (Field field : Members.fields(original.getClass())) {
            Object value = field.get(original);
            Object copied = field.get(copy);
            if (value == null || code.get(field.getDeclaringClass().getName()) == null) {
                continue;
            }
            boolean lost = field.getType().isPrimitive() ? !value.equals(copied) : copied == null;
            if (Modifier.isTransient(field.getModifiers()) && lost && !isRestored(function, field)) {
                findings.add(ClassRule.TRANSIENT_FIELD.of(
                        function.getName(),
                        "The field " + field.getName() + " is transient, and only the constructor sets it."));
            } else if (copied != null
                    && copied.getClass() == value.getClass()
                    && code.get(value.getClass().getName()) != null
                    && seen.add(value)) {
                checkTransient(function, value, copied, seen);
            }
        }
    }

    private boolean isRestored(Class<?> function, Field field) {
        String key = field.getDeclaringClass().getName().replace('.', '/') + "." + field.getName();
        return code.flows()
                .filter(flow -> !flow.method.name.matches("<init>|close"))
                .filter(flow -> flow.instructions().anyMatch(next -> code.accesses(next, Opcodes.PUTFIELD, key)))
                .anyMatch(setter -> !Modifier.isPrivate(setter.method.access)
                        || setter.method.name.matches("read(Object|Resolve)")
                        || callers(function, setter).anyMatch(caller -> !caller.method.name.equals("<init>")));
    }

    private Flow flowOf(Method method) {
        String descriptor = Type.getMethodDescriptor(method);
        return code.flows(method.getDeclaringClass().getName(), method.getName()).stream()
                .filter(flow -> flow.method.desc.equals(descriptor))
                .findFirst()
                .orElse(null);
    }

    private Stream<Flow> callers(Class<?> function, Flow target) {
        return code.flows()
                .filter(flow -> flow.instructions()
                        .filter(next -> !(next instanceof MethodInsnNode)
                                || ((MethodInsnNode) next).name.equals(target.method.name))
                        .anyMatch(next -> code.targets(function.getName(), next).contains(target)));
    }
}
