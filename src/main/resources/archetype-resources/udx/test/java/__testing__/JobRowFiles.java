// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;

/** Reads a test's rows from a CSV or a JSON file. */
final class JobRowFiles {
    private JobRowFiles() {}

    static List<Row> read(Path file, JobColumns columns) {
        List<LogicalType> types = columns.all.stream()
                .map(column -> column.getDataType().getLogicalType())
                .collect(Collectors.toList());
        return Tool.call("rows.RowFile.read", file, columns.names, types);
    }
}
