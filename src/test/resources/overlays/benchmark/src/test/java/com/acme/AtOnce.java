package com.acme;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.AsyncLookupFunctionProvider;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.functions.AsyncLookupFunction;

/** The limit for a cached join: a connector with none of our code, which has each of 1,000 rows ready in an array. */
public final class AtOnce implements DynamicTableSourceFactory, LookupTableSource {
    public static final class Lookup extends AsyncLookupFunction {
        private static final RowData[] ROWS = LongStream.rangeClosed(0, 1000)
                .mapToObj(id -> GenericRowData.of(id, StringData.fromString("name-" + id)))
                .toArray(RowData[]::new);

        @Override
        public CompletableFuture<Collection<RowData>> asyncLookup(RowData key) {
            return CompletableFuture.completedFuture(List.of(ROWS[(int) key.getLong(0)]));
        }
    }

    @Override
    public String factoryIdentifier() {
        return "at-once";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public DynamicTableSource createDynamicTableSource(DynamicTableSourceFactory.Context context) {
        return this;
    }

    @Override
    public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
        return AsyncLookupFunctionProvider.of(new Lookup());
    }

    @Override
    public DynamicTableSource copy() {
        return this;
    }

    @Override
    public String asSummaryString() {
        return "at-once";
    }
}
