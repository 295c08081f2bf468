// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

import java.nio.file.Path;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;

/** For a case that is a folder of row files: what it must know of a job's sinks. */
final class JobSinkFiles {
    private JobSinkFiles() {}

    static LogicalType type(Job job, String sink) {
        JobColumns columns = job.written(sink).columns;
        return columns.type(columns.names).getLogicalType();
    }

    static List<Row> read(Job job, String sink, Path file) {
        return JobRowFiles.read(file, job.written(sink).columns);
    }
}
