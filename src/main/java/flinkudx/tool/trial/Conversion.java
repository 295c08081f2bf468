package flinkudx.tool.trial;

import flinkudx.tool.model.Api;
import flinkudx.tool.model.Loader;
import flinkudx.tool.model.Members;
import flinkudx.tool.model.Signature;
import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;

/** Flink's own conversions round a call: of the arguments to Java objects, and of the result to its declared type. */
public final class Conversion {
    private final List<DataStructureConverter<Object, Object>> arguments = new ArrayList<>();
    private final DataStructureConverter<Object, Object> result;
    private final TypeSerializer<Object> serializer;

    public Conversion(Signature signature, ClassLoader loader) {
        signature.arguments.forEach(type -> arguments.add(converter(type, loader)));
        result = signature.result == null ? null : converter(signature.result, loader);
        serializer = signature.result == null ? null : serializer(signature.result.getLogicalType());
    }

    public static DataStructureConverter<Object, Object> converter(DataType type, ClassLoader loader) {
        DataStructureConverter<Object, Object> converter = DataStructureConverters.getConverter(type);
        converter.open(loader);
        return converter;
    }

    @SuppressWarnings("unchecked") // The serializer of a type takes whatever its converter gives.
    public static TypeSerializer<Object> serializer(LogicalType type) {
        Class<?> since112 = Members.load("org.apache.flink.table.runtime.typeutils.InternalSerializers");
        return (TypeSerializer<Object>)
                (since112 != null
                        ? Api.call(since112, "create", type)
                        : Api.call(
                                Members.load("org.apache.flink.table.runtime.types.InternalSerializers"),
                                "create",
                                type,
                                new ExecutionConfig()));
    }

    public List<Object> arguments(List<Value> values) {
        List<Object> converted = new ArrayList<>();
        for (Value value : values) {
            converted.add(arguments.get(converted.size()).toExternalOrNull(value.internal.get()));
        }
        return converted;
    }

    /** Gives what Flink throws when it sends this result on, or null. */
    public Exception misfit(Object value) {
        try {
            if (result != null && value != null) {
                serializer.serialize(result.toInternal(value), new DataOutputSerializer(64));
            }
            return null;
        } catch (IOException | RuntimeException e) {
            return e;
        }
    }

    /** A text that is equal for equal results, whichever class loader made them. It rounds away a sum's last digits. */
    public static String show(Object value) {
        return show(value, 0);
    }

    private static String show(Object value, int depth) {
        Function<Object, String> inner = part -> show(part, depth + 1);
        if (value == null || depth > 6) {
            return "NULL";
        } else if (value instanceof CharSequence) {
            return "'" + value + "'";
        } else if ((value instanceof Double || value instanceof Float)
                && Double.isFinite(((Number) value).doubleValue())) {
            MathContext digits = new MathContext(value instanceof Float ? 5 : 10);
            double rounded = new BigDecimal(value.toString()).round(digits).doubleValue();
            return String.valueOf(Math.abs(rounded) < 1e-12 ? 0.0 : rounded);
        } else if (value instanceof BigDecimal) {
            return ((BigDecimal) value).stripTrailingZeros().toPlainString();
        } else if (value.getClass() == Date.class) {
            return ((Date) value).toInstant().toString();
        } else if (value.getClass().isArray()) {
            return join(
                    "ARRAY[",
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> Array.get(value, i))
                            .map(inner),
                    "]");
        } else if (value instanceof Collection) {
            Stream<String> parts = ((Collection<?>) value).stream().map(inner);
            return join("ARRAY[", value instanceof Set ? parts.sorted() : parts, "]");
        } else if (value instanceof Map) {
            return join(
                    "MAP[",
                    ((Map<?, ?>) value)
                            .entrySet().stream()
                                    .map(entry -> inner.apply(entry.getKey()) + ", " + inner.apply(entry.getValue()))
                                    .sorted(),
                    "]");
        } else if (value instanceof Row) {
            Row row = (Row) value;
            Object names = Arrays.stream(Row.class.getMethods())
                            .anyMatch(method -> method.getName().equals("getFieldNames"))
                    ? Api.call(row, "getFieldNames", false)
                    : null;
            Stream<Object> fields = names == null
                    ? IntStream.range(0, row.getArity()).mapToObj(row::getField)
                    : ((Set<?>) names).stream().sorted().map(name -> Api.call(row, "getField", name));
            return join("ROW(", fields.map(inner), ")");
        } else if (value.getClass().getClassLoader() instanceof Loader && !(value instanceof Enum)) {
            return join("ROW(", Api.fields(value, Object.class).stream().map(inner), ")");
        }
        // An object with no text of its own has its address there.
        return value.toString().replaceFirst("^[\\w.$]+@\\p{XDigit}+\\z", "an object");
    }

    private static String join(String open, Stream<String> parts, String close) {
        return parts.collect(Collectors.joining(", ", open, close));
    }
}
