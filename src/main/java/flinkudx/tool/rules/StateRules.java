package flinkudx.tool.rules;

import flinkudx.tool.bytecode.Code;
import flinkudx.tool.bytecode.Flow;
import flinkudx.tool.model.Members;
import flinkudx.tool.report.ClassRule;
import flinkudx.tool.report.Findings;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.TypeInsnNode;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Checks what a function shares with its other instances, and what it leaves behind. No trial shows these reliably. */
final class StateRules {
    private static final String UNSAFE = "java/text/\\w*(Format|BreakIterator)|java/util/(Gregorian)?Calendar"
            + "|java/security/(MessageDigest|Signature)|javax/crypto/(Cipher|Mac)|java/util/regex/Matcher"
            + "|java/lang/StringBuilder|java/util/zip/(CRC32C?|Adler32|Deflater|Inflater)|java/nio/charset/Charset(En|De)coder"
            + "|javax/xml/(parsers/(DocumentBuilder|SAXParser)|transform/Transformer|xpath/XPath(Expression)?)";
    private static final String HARMLESS =
            "clone|to(Localized)?Pattern|get(Algorithm|TimeZone|DigestLength|BlockSize|MacLength)";
    private static final String COLLECTION = "java/util/((Linked|Weak|Identity)?Hash(Map|Set)|Tree(Map|Set)|ArrayList"
            + "|LinkedList|ArrayDeque|PriorityQueue)";
    private static final String CHANGES =
            "(put|add|remove|compute|replace|offer|poll)\\w*|merge|clear|push|pop|set|sort";
    private static final String STOPS = "close\\w*|shutdown\\w*|cancel|stop|destroy|dispose";

    private final Code code;
    private final Class<?> type;
    private final Findings findings;

    StateRules(Code code, Class<?> type, Findings findings) {
        this.code = code;
        this.type = type;
        this.findings = findings;
    }

    void check() {
        for (Flow flow : code.reach(
                type, "eval|accumulate|retract|merge|getValue|emitValue", (from, next) -> !isLocked(from, next))) {
            flow.calls().filter(call -> !isLocked(flow, call)).forEach(call -> checkShared(flow, call));
        }
        List<Flow> opening = code.reach(type, "open", (from, next) -> true);
        List<Flow> closing = code.reach(type, "close", (from, next) -> true);
        for (Flow flow : closing) {
            flow.calls().filter(call -> call.name.matches(STOPS)).forEach(call -> checkStopped(flow, call));
        }
        for (Flow flow : opening) {
            flow.instructions()
                    .filter(next -> next.getOpcode() == Opcodes.PUTFIELD)
                    .forEach(next -> checkClosed(flow, (FieldInsnNode) next, opening, closing));
        }
    }

    /** Whether a lock that all instances share is taken before the instruction. A lock on this is not one. */
    private static boolean isLocked(Flow flow, AbstractInsnNode instruction) {
        if (Modifier.isSynchronized(flow.method.access)
                && (Modifier.isStatic(flow.method.access) || !isFunction(flow.owner))) {
            return true;
        }
        for (AbstractInsnNode next = instruction; next != null; next = next.getPrevious()) {
            boolean locks = next.getOpcode() == Opcodes.MONITORENTER
                    || next instanceof MethodInsnNode && ((MethodInsnNode) next).name.matches("lock\\w*|tryLock");
            if (locks
                    && (!isFunction(flow.owner)
                            || flow.sources(next, 0).stream().anyMatch(lock -> lock.getOpcode() != Opcodes.GETFIELD))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isFunction(ClassNode node) {
        return isA(node.name, UserDefinedFunction.class);
    }

    private static boolean isA(String name, Class<?> base) {
        Class<?> loaded = Members.load(name.replace('/', '.'));
        return loaded != null && base.isAssignableFrom(loaded);
    }

    private Stream<FieldInsnNode> staticReceivers(Flow flow, MethodInsnNode call) {
        return flow.receivers(call).stream()
                .filter(source -> source.getOpcode() == Opcodes.GETSTATIC)
                .map(FieldInsnNode.class::cast)
                .filter(field -> code.get(field.owner) != null);
    }

    private void checkShared(Flow flow, MethodInsnNode call) {
        staticReceivers(flow, call).forEach(field -> {
            String declared = Type.getType(field.desc).getInternalName();
            Optional<String> kind = declared.matches(UNSAFE) && !call.name.matches(HARMLESS)
                    ? Optional.of(declared)
                    : call.name.matches(CHANGES) ? collectionIn(field) : Optional.empty();
            if (kind.isPresent() && !findings.has(ClassRule.SHARED_STATE, type.getName())) {
                findings.add(ClassRule.SHARED_STATE.of(
                        type.getName(),
                        "It calls " + call.name + " " + flow.place(call) + " on the static field " + field.name
                                + ", and " + kind.get().replaceFirst(".*/", "") + " is not safe for several threads."));
            }
        });
    }

    /** The unsafe collection that a static field is given, if any. */
    private Optional<String> collectionIn(FieldInsnNode field) {
        String key = code.key(field);
        return code.flows()
                .flatMap(flow -> flow.instructions()
                        .filter(next -> code.accesses(next, Opcodes.PUTSTATIC, key))
                        .flatMap(store -> flow.sources(store, 0).stream()))
                .filter(source -> source.getOpcode() == Opcodes.NEW)
                .map(source -> ((TypeInsnNode) source).desc)
                .map(name ->
                        code.get(name) != null && code.get(name).outerClass != null ? code.get(name).superName : name)
                .filter(name -> name.matches(COLLECTION))
                .findFirst();
    }

    private void checkStopped(Flow flow, MethodInsnNode call) {
        staticReceivers(flow, call)
                .filter(field -> isResource(Type.getType(field.desc).getInternalName()))
                .filter(field -> code.flows()
                        .filter(other -> !other.method.name.equals("<clinit>"))
                        .flatMap(Flow::instructions)
                        .noneMatch(next -> code.accesses(next, Opcodes.PUTSTATIC, code.key(field))))
                .forEach(field -> findings.add(ClassRule.CLOSES_SHARED.of(
                        type.getName(),
                        "close stops the static field " + field.name + " " + flow.place(call)
                                + ", which is made only once.")));
    }

    /** Streams and statements are left out: most are in memory, or end with their owner. */
    private static boolean isResource(String name) {
        return name.equals("java/util/Timer")
                || isA(name, ExecutorService.class)
                || isA(name, AutoCloseable.class)
                        && !name.matches(
                                "java/(io|util|net/http)/.*|java/sql/\\w*(Statement|ResultSet)|.*(Stream|Reader|Writer)");
    }

    private void checkClosed(Flow flow, FieldInsnNode field, List<Flow> opening, List<Flow> closing) {
        String key = code.key(field);
        String declared = Type.getType(field.desc).getInternalName();
        if (code.ancestry(type.getName()).contains(code.get(field.owner))
                && flow.sources(field, 1).stream().anyMatch(source -> makesResource(flow, source, declared, 0))
                && flow.sources(field, 1).stream().noneMatch(source -> isHandedOn(flow, source))
                && closing.stream()
                        .flatMap(Flow::instructions)
                        .noneMatch(next -> code.accesses(next, Opcodes.GETFIELD, key))
                && opening.stream()
                        .noneMatch(other -> other.instructions()
                                .anyMatch(next ->
                                        code.accesses(next, Opcodes.GETFIELD, key) && isHandedOn(other, next)))) {
            findings.add(ClassRule.NOT_CLOSED.of(
                    type.getName(),
                    "open makes the " + declared.replaceFirst(".*[/$]", "") + " " + field.name + " " + flow.place(field)
                            + ", and close leaves it."));
        }
    }

    /** Whether the value is stopped on the spot, or given to something that may own it. */
    private static boolean isHandedOn(Flow flow, AbstractInsnNode value) {
        return flow.users(value).stream()
                .anyMatch(user -> user instanceof InvokeDynamicInsnNode
                        || user.getOpcode() == Opcodes.PUTSTATIC
                        || user instanceof MethodInsnNode
                                && (((MethodInsnNode) user).name.matches(STOPS)
                                        || !flow.receivers((MethodInsnNode) user)
                                                .contains(value)));
    }

    /** Whether the instruction makes a new one, as opposed to fetching one that is shared. */
    private boolean makesResource(Flow flow, AbstractInsnNode source, String declared, int depth) {
        if (source.getOpcode() == Opcodes.NEW) {
            return isResource(((TypeInsnNode) source).desc);
        } else if (!(source instanceof MethodInsnNode) || depth > 3) {
            return false;
        }
        MethodInsnNode call = (MethodInsnNode) source;
        List<Flow> targets = code.targets(type.getName(), call);
        if (targets.isEmpty()) {
            return call.name.matches("(new|create|build|connect|open)\\w*|getConnection")
                    && (isResource(declared)
                            || isResource(Type.getReturnType(call.desc).getInternalName()));
        }
        return targets.stream()
                .anyMatch(target -> target.instructions()
                        .filter(next -> next.getOpcode() == Opcodes.ARETURN)
                        .flatMap(next -> target.sources(next, 0).stream())
                        .anyMatch(
                                next -> makesResource(target, next, declared, depth + 1) && !isHandedOn(target, next)));
    }
}
