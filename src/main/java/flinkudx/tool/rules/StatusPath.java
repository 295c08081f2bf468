package flinkudx.tool.rules;

import flinkudx.tool.bytecode.Code;
import flinkudx.tool.bytecode.Flow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.JumpInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LabelNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.TableSwitchInsnNode;

/** The instructions that a reader of replies, and the helpers that it gives the reply to, may run for one status. */
final class StatusPath {
    private static final int MOST_DEPTH = 5;
    private static final String MAY_THROW = "orElseThrow|require\\w+|check\\w*|verify\\w*|isTrue";

    private final Code code;
    private final Predicate<String> isReply;
    private final int status;
    private final Set<AbstractInsnNode> reached = new HashSet<>();
    /** Whether it may throw, or read the body. */
    private boolean mayRefuse;
    /** Where the status first decides a branch. */
    private String place;

    StatusPath(Code code, Predicate<String> isReply, Flow reader, int status) {
        this.code = code;
        this.isReply = isReply;
        this.status = status;
        walk(reader, reader.method.instructions.getFirst());
    }

    /** Whether it decides by the status, and then surely answers. One that only passes the status on does not count. */
    boolean answers() {
        return place != null && !mayRefuse;
    }

    boolean isSameAs(StatusPath other) {
        return reached.equals(other.reached);
    }

    String place() {
        return place;
    }

    private void walk(Flow flow, AbstractInsnNode start) {
        for (AbstractInsnNode next = start; next != null && reached.add(next); next = next.getNext()) {
            int opcode = next.getOpcode();
            List<LabelNode> labels = labels(next);
            if (opcode == Opcodes.ATHROW || opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                mayRefuse |= opcode == Opcodes.ATHROW;
                return;
            } else if (next instanceof MethodInsnNode) {
                call(flow, (MethodInsnNode) next);
            } else if (!labels.isEmpty()) {
                AbstractInsnNode chosen = choice(flow, next);
                if (chosen != null) {
                    place = place == null ? flow.place(next) : place;
                    walk(flow, chosen);
                    return;
                }
                labels.forEach(label -> walk(flow, label));
                if (opcode == Opcodes.GOTO || !(next instanceof JumpInsnNode)) {
                    return;
                }
            }
        }
    }

    private void call(Flow flow, MethodInsnNode call) {
        List<Flow> helpers = code.targets(flow.owner.name, call);
        helpers.forEach(helper -> walk(helper, helper.method.instructions.getFirst()));
        boolean handsOn =
                Arrays.stream(Type.getArgumentTypes(call.desc)).anyMatch(type -> isReply.test(type.getClassName()));
        mayRefuse |= isReply.test(call.owner)
                ? !call.name.matches("status|headers?")
                : helpers.isEmpty() && (handsOn || call.name.matches(MAY_THROW));
    }

    /** A switch's default comes last. */
    private static List<LabelNode> labels(AbstractInsnNode next) {
        List<LabelNode> labels = new ArrayList<>();
        if (next instanceof JumpInsnNode) {
            labels.add(((JumpInsnNode) next).label);
        } else if (next instanceof LookupSwitchInsnNode) {
            labels.addAll(((LookupSwitchInsnNode) next).labels);
            labels.add(((LookupSwitchInsnNode) next).dflt);
        } else if (next instanceof TableSwitchInsnNode) {
            labels.addAll(((TableSwitchInsnNode) next).labels);
            labels.add(((TableSwitchInsnNode) next).dflt);
        }
        return labels;
    }

    /** Where a branch goes, or null if the status does not settle that. */
    private AbstractInsnNode choice(Flow flow, AbstractInsnNode branch) {
        int opcode = branch.getOpcode();
        boolean compares = opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE;
        Integer left = value(flow, branch, 0, 0);
        Integer right = compares ? value(flow, branch, 1, 0) : Integer.valueOf(0);
        if (left == null || right == null || !followsStatus(flow, branch, 0)) {
            return null;
        } else if (!(branch instanceof JumpInsnNode)) {
            List<LabelNode> labels = labels(branch);
            int index = branch instanceof LookupSwitchInsnNode
                    ? ((LookupSwitchInsnNode) branch).keys.indexOf(left)
                    : left - ((TableSwitchInsnNode) branch).min;
            return labels.get(index < 0 || index >= labels.size() ? labels.size() - 1 : index);
        }
        int order = left.compareTo(right);
        boolean[] jumps = {order == 0, order != 0, order < 0, order >= 0, order > 0, order <= 0};
        return jumps[opcode - (compares ? Opcodes.IF_ICMPEQ : Opcodes.IFEQ)]
                ? ((JumpInsnNode) branch).label
                : branch.getNext();
    }

    /** A loop's counter is known only on the way in, so a branch on constants alone counts only after one on the status. */
    private boolean followsStatus(Flow flow, AbstractInsnNode user, int depth) {
        return place != null
                || depth < MOST_DEPTH
                        && Stream.of(0, 1)
                                .flatMap(operand -> flow.sources(user, operand).stream())
                                .anyMatch(source -> isStatus(source) || followsStatus(flow, source, depth + 1));
    }

    private boolean isStatus(AbstractInsnNode next) {
        return next instanceof MethodInsnNode
                && ((MethodInsnNode) next).name.equals("status")
                && isReply.test(((MethodInsnNode) next).owner);
    }

    /** An operand's value, if only one is possible on this path. */
    private Integer value(Flow flow, AbstractInsnNode user, int operand, int depth) {
        Set<AbstractInsnNode> sources = flow.sources(user, operand);
        if (depth > MOST_DEPTH || sources.stream().anyMatch(source -> source.getOpcode() == Opcodes.IINC)) {
            return null;
        }
        return only(sources.stream().filter(reached::contains).map(source -> result(flow, source, depth + 1)));
    }

    private Integer result(Flow flow, AbstractInsnNode source, int depth) {
        if (isStatus(source)) {
            return status;
        } else if (source instanceof MethodInsnNode) {
            return only(code.targets(flow.owner.name, source).stream()
                    .flatMap(helper -> helper.instructions()
                            .filter(next -> next.getOpcode() == Opcodes.IRETURN && reached.contains(next))
                            .map(next -> value(helper, next, 0, depth))));
        } else if (source.getOpcode() == Opcodes.IDIV) {
            Integer left = value(flow, source, 0, depth);
            Integer right = value(flow, source, 1, depth);
            return left == null || right == null || right == 0 ? null : Integer.valueOf(left / right);
        }
        Object constant = Flow.constant(source);
        return constant instanceof Integer ? (Integer) constant : null;
    }

    private static Integer only(Stream<Integer> values) {
        List<Integer> distinct = values.distinct().collect(Collectors.toList());
        return distinct.size() == 1 ? distinct.get(0) : null;
    }
}
