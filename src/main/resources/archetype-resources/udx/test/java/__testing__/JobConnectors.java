// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.RowKind;

/** Which changes the real connector of a table would give and take, as far as its options tell. */
class JobConnectors {
    private static final ChangelogMode ALL = ChangelogMode.all();
    private static final ChangelogMode UPSERT = InputTables.mode(RowKind.INSERT, RowKind.UPDATE_AFTER, RowKind.DELETE);

    final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final boolean keyed;
    private final boolean batch;
    private final boolean vvr;
    private final boolean onConflict;

    JobConnectors(ResolvedCatalogTable table, boolean batch, boolean vvr, boolean onConflict) {
        this.onConflict = onConflict;
        table.getOptions().forEach((key, value) -> options.put(key, value.trim().toLowerCase(Locale.ROOT)));
        keyed = table.getResolvedSchema().getPrimaryKey().isPresent();
        this.batch = batch;
        this.vvr = vvr;
        if (!keyed && has("connector", "upsert-kafka")) {
            throw new ValidationException("A table of 'upsert-kafka' needs a PRIMARY KEY.");
        }
    }

    private boolean has(String key, String values) {
        return options.getOrDefault(key, "").matches(values);
    }

    private boolean hasChangeFormat() {
        String formats = ".*(debezium|canal|maxwell|ogg|changelog).*";
        return has("format", formats) || has("value.format", formats);
    }

    ChangelogMode source() {
        if (has("connector", "upsert-.*")) {
            return UPSERT;
        } else if (options.entrySet().stream()
                .anyMatch(
                        option -> option.toString().matches(".*(append.only|merge-engine=first.row)(?!.*=false).*"))) {
            return ChangelogMode.insertOnly();
        }
        // On VVR, 'mysql' and 'mongodb' read the database's log, and from VVR 11 so does 'hologres'.
        boolean log = has("connector", ".*cdc.*")
                || hasChangeFormat()
                || !batch && has("connector", vvr ? "mysql|mongodb" : "mysql");
        boolean hologres = has("connector", "hologres")
                && !has("source.binlog", "false")
                && !has("binlog", ".+")
                && !EnvironmentInformation.getVersion().matches("1\\.1.*");
        boolean updates = log
                || !batch
                        && (has("cdcMode", "true")
                                || has("source.binlog.change-log-mode", ".+")
                                || has("changelog.enabled", "true")
                                || keyed
                                        && (hologres
                                                || has("connector", "paimon|fluss")
                                                || has("changelog-mode", "upsert")));
        boolean upserts = has("changelog-mode", "upsert")
                || has("source.binlog.change-log-mode", hologres && !has("cdcMode", "true") ? "|upsert" : "upsert")
                || has("connector", "mongodb.*") && !has("scan.full-changelog", "true")
                || has("connector", "paimon") && has("changelog-producer", "|none");
        return !updates ? ChangelogMode.insertOnly() : keyed && upserts ? UPSERT : ALL;
    }

    /** A connector that is not known here takes whatever the query gives. */
    ChangelogMode sink(ChangelogMode requested) {
        if (hasChangeFormat()) {
            return requested;
        } else if (has("connector", "kafka|filesystem") || has("connector", "jdbc") && !keyed) {
            return ChangelogMode.insertOnly();
        }
        return keyed && !has("connector", "print") && (onConflict || !requested.containsOnly(RowKind.INSERT))
                ? UPSERT
                : requested;
    }
}
