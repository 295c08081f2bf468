// Managed by flink-udx-archetype: an upgrade replaces this file.
package __support__.internal.lookup;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeInferenceUtil;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;

/** Which columns of a lookup table are eval's arguments and which its result, by Flink's own type inference. */
public final class LookupShape {
    final RowType columns;
    final List<DataType> arguments;
    final DataType result;
    /** Whether the result's fields are a column each. Otherwise the result is one column. */
    final boolean spread;

    final LookupFields fields;

    private LookupShape(RowType columns, TypeInferenceUtil.Result call) {
        this.columns = columns;
        arguments = call.getExpectedArgumentTypes();
        result = call.getOutputDataType();
        RowType rest = new RowType(columns.getFields().subList(arguments.size(), columns.getFieldCount()));
        LogicalType type = result.getLogicalType();
        LookupFields whole = rest.getFieldCount() == 1 ? LookupFields.match(type, rest.getTypeAt(0)) : null;
        spread = whole == null;
        fields = spread ? LookupFields.match(type, rest) : whole;
        if (fields == null) {
            throw new ValidationException("the result is " + type + ", but the other columns are " + rest.getChildren()
                    + ", named " + rest.getFieldNames());
        }
    }

    public static LookupShape of(UserDefinedFunction function, RowType columns, ClassLoader loader) {
        DataTypeFactory types = LookupTypes.factory(loader);
        TypeInference inference = LookupTypes.inference(function, types);
        List<String> reasons = new ArrayList<>();
        for (int count = 1; count < columns.getFieldCount(); count++) {
            // A NULL key matches nothing, so eval never gets one.
            List<DataType> keys = columns.getChildren().subList(0, count).stream()
                    .map(type -> TypeConversions.fromLogicalToDataType(type.copy(false)))
                    .collect(Collectors.toList());
            try {
                CallContext call = call(function, keys, types);
                return new LookupShape(columns, TypeInferenceUtil.runTypeInference(inference, call, null));
            } catch (ValidationException e) {
                Throwable reason = e.getCause() == null ? e : e.getCause();
                reasons.add(
                        "With " + columns.getFieldNames().subList(0, count) + " as arguments: " + reason.getMessage());
            }
        }
        throw new ValidationException(String.format(
                "The table %s does not fit %s. Declare eval's arguments first, then its result.%n%s",
                columns, function.getClass().getName(), String.join("\n", reasons)));
    }

    /** A call with columns as its arguments, as Flink's type inference wants it described. */
    private static CallContext call(FunctionDefinition function, List<DataType> arguments, DataTypeFactory types) {
        return new CallContext() {
            @Override
            public DataTypeFactory getDataTypeFactory() {
                return types;
            }

            @Override
            public FunctionDefinition getFunctionDefinition() {
                return function;
            }

            @Override
            public String getName() {
                return "eval";
            }

            @Override
            public List<DataType> getArgumentDataTypes() {
                return arguments;
            }

            @Override
            public boolean isArgumentLiteral(int position) {
                return false;
            }

            @Override
            public boolean isArgumentNull(int position) {
                return false;
            }

            @Override
            public <T> Optional<T> getArgumentValue(int position, Class<T> type) {
                return Optional.empty();
            }

            @Override
            public Optional<DataType> getOutputDataType() {
                return Optional.empty();
            }

            @Override
            public boolean isGroupedAggregation() {
                return false;
            }
        };
    }
}
