package flinkudx.tool.speed;

import flinkudx.tool.model.Api;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds a function's calls in a query without running it, which would take a cluster and its sockets. It follows the
 * rows of each VALUES through the planner's tree, as expressions. Null stands for what is known only in a run.
 *
 * <p>The tree is Calcite's, which most Flink lines hide in a class loader, and so it is read by name.
 */
final class QueryCalls {
    private static final int MOST_ROWS = 50;

    /** For each call, its arguments as constant expressions. */
    final List<List<Object>> found = new ArrayList<>();

    private final Predicate<String> isFunction;
    private final Object builder;

    QueryCalls(Object tree, Predicate<String> isFunction) {
        this.isFunction = isFunction;
        builder = Api.call(Api.call(tree, "getCluster"), "getRexBuilder");
        rows(tree, Collections.emptyList());
    }

    /** {@code outer} is the row on the left of a lateral join. */
    private List<List<Object>> rows(Object node, List<Object> outer) {
        List<Object> inputs = list(node, "getInputs");
        String kind = (String) Api.call(node, "getRelTypeName");
        List<List<Object>> rows = new ArrayList<>();
        if (kind.equals("LogicalValues")) {
            list(node, "getTuples").forEach(tuple -> rows.add(new ArrayList<>((List<?>) tuple)));
        } else if (kind.matches("Logical(Join|Correlate)")) {
            for (List<Object> left : rows(inputs.get(0), outer)) {
                for (List<Object> right : rows(inputs.get(1), left)) {
                    rows.add(new ArrayList<>(left));
                    rows.get(rows.size() - 1).addAll(right);
                }
            }
        } else {
            inputs.forEach(input -> rows.addAll(rows(input, outer)));
        }
        return rows(node, kind, rows.subList(0, Math.min(rows.size(), MOST_ROWS)), outer);
    }

    private List<List<Object>> rows(Object node, String kind, List<List<Object>> rows, List<Object> outer) {
        switch (kind) {
            case "LogicalValues":
            case "LogicalUnion":
            case "LogicalSort":
            case "LogicalCorrelate":
                return rows;
            case "LogicalProject":
                return rows.stream()
                        .map(row -> values(list(node, "getProjects"), row, outer))
                        .collect(Collectors.toList());
            case "LogicalFilter":
            case "LogicalJoin":
                rows.forEach(row -> value(Api.call(node, "getCondition"), row, outer));
                return rows;
            case "LogicalTableFunctionScan":
                value(Api.call(node, "getCall"), Collections.emptyList(), outer);
                break;
            case "LogicalAggregate":
                List<Object> columns = list(Api.call(list(node, "getInputs").get(0), "getRowType"), "getFieldList");
                for (Object call : list(node, "getAggCallList")) {
                    rows.forEach(row -> note(
                            Api.call(call, "getAggregation"),
                            list(call, "getArgList").stream()
                                    .map(index ->
                                            cast(field(row, index), Api.call(columns.get((Integer) index), "getType")))
                                    .collect(Collectors.toList())));
                }
                break;
            default:
        }
        int width = (Integer) Api.call(Api.call(node, "getRowType"), "getFieldCount");
        return Collections.singletonList(Collections.nCopies(width, null));
    }

    private List<Object> values(List<Object> expressions, List<Object> row, List<Object> outer) {
        return expressions.stream().map(next -> value(next, row, outer)).collect(Collectors.toList());
    }

    /** The expression with the row's values in place of its columns. */
    private Object value(Object expression, List<Object> row, List<Object> outer) {
        Object type = Api.call(expression, "getType");
        String kind = expression.getClass().getSimpleName();
        switch (kind) {
            case "RexLiteral":
                return expression;
            case "RexInputRef":
                return cast(field(row, Api.call(expression, "getIndex")), type);
            case "RexFieldAccess":
                Object index = Api.call(Api.call(expression, "getField"), "getIndex");
                Object whole = Api.call(expression, "getReferenceExpr");
                if (whole.getClass().getSimpleName().equals("RexCorrelVariable")) {
                    return cast(field(outer, index), type);
                }
                Object known = value(whole, row, outer);
                return known == null ? null : Api.call(builder, "makeFieldAccess", known, index);
            case "RexCall":
            case "RexOver":
                List<Object> operands = values(list(expression, "getOperands"), row, outer);
                note(Api.call(expression, "getOperator"), operands);
                return operands.contains(null) || kind.equals("RexOver")
                        ? null
                        : Api.call(expression, "clone", type, operands);
            default:
                return null;
        }
    }

    /** A literal may have a narrower type than its column, and the type chooses the overload. */
    private Object cast(Object value, Object type) {
        return value == null ? null : Api.call(builder, "makeAbstractCast", type, value);
    }

    private static Object field(List<Object> row, Object index) {
        return (Integer) index < row.size() ? row.get((Integer) index) : null;
    }

    private void note(Object operator, List<Object> arguments) {
        if (isFunction.test((String) Api.call(operator, "getName"))
                && !arguments.contains(null)
                && found.size() < MOST_ROWS) {
            found.add(arguments);
        }
    }

    static List<Object> list(Object target, String getter) {
        return new ArrayList<>((List<?>) Api.call(target, getter));
    }
}
