package flinkudx.tool.trial;

import flinkudx.tool.model.Api;
import flinkudx.tool.model.Members;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;

/** Flink's converter and serializer for one type. */
public final class Wire {
    private final DataStructureConverter<Object, Object> converter;
    private final TypeSerializer<Object> serializer;

    Wire(DataType type, ClassLoader loader) {
        converter = converter(type, loader);
        serializer = serializer(type.getLogicalType());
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

    /** Throws what Flink throws when it sends the value on. Gives a way to see what Flink still holds of it. */
    synchronized Supplier<Object> send(Object value) throws IOException {
        Object internal = converter.toInternal(value);
        serializer.serialize(internal, new DataOutputSerializer(64));
        return () -> converter.toExternal(internal);
    }

    Object readBack(Object value) throws IOException {
        DataOutputSerializer bytes = new DataOutputSerializer(64);
        serializer.serialize(converter.toInternal(value), bytes);
        return converter.toExternal(serializer.deserialize(new DataInputDeserializer(bytes.getCopyOfBuffer())));
    }
}
