// Managed by flink-udx-archetype: an upgrade replaces this file.
package __support__.internal.lookup;

import java.util.List;
import java.util.Optional;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;

/** A call with columns as its arguments, as Flink's type inference wants it described. */
final class LookupCall implements CallContext {
    private final FunctionDefinition function;
    private final List<DataType> arguments;
    private final DataTypeFactory types;

    LookupCall(FunctionDefinition function, List<DataType> arguments, DataTypeFactory types) {
        this.function = function;
        this.arguments = arguments;
        this.types = types;
    }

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
}
