package oracle;

import java.util.*;
import org.apache.flink.FlinkVersion;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.datastream.*;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.*;
import org.apache.flink.table.connector.sink.*;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.*;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;

/**
 * Connectors that need no server. Each shows the planner the changelog mode and push-downs of the
 * connector whose name it takes, and accepts any option.
 */
public abstract class StandIn implements DynamicTableSourceFactory, DynamicTableSinkFactory {
    public static final class Kafka extends StandIn { String connector() { return "kafka"; } }
    public static final class UpsertKafka extends StandIn { String connector() { return "upsert-kafka"; } }
    public static final class MysqlCdc extends StandIn { String connector() { return "mysql-cdc"; } }
    public static final class Jdbc extends StandIn { String connector() { return "jdbc"; } }

    abstract String connector();

    public String factoryIdentifier() { return Real.replaces(connector()) ? "unused-" + connector() : connector(); }
    public Set<ConfigOption<?>> requiredOptions() { return Set.of(); }
    public Set<ConfigOption<?>> optionalOptions() { return Set.of(); }

    Rows.Mode mode(Map<String, String> options) {
        if (Boolean.parseBoolean(options.get("scan.read-changelog-as-append-only.enabled"))) return Rows.Mode.APPEND;
        if (this instanceof UpsertKafka || this instanceof Jdbc) return Rows.Mode.UPSERT;
        boolean cdc = this instanceof MysqlCdc || format(options).matches("(debezium|canal|maxwell|ogg)-.*");
        return cdc ? Rows.Mode.RETRACT : Rows.Mode.APPEND;
    }

    static String format(Map<String, String> options) {
        return options.getOrDefault("format", options.getOrDefault("value.format", ""));
    }

    private static String topic(Map<String, String> options) {
        return options.getOrDefault("topic", options.getOrDefault("table-name", ""));
    }

    public DynamicTableSource createDynamicTableSource(Context context) {
        Map<String, String> options = context.getCatalogTable().getOptions();
        int[] key = context.getPrimaryKeyIndexes().length > 0 ? context.getPrimaryKeyIndexes() : new int[] {0};
        Rows rows = new Rows(topic(options), (RowType) context.getPhysicalRowDataType().getLogicalType(), key,
                this instanceof Jdbc ? Rows.Mode.APPEND : mode(options), List.of());
        if (this instanceof MysqlCdc && "false".equalsIgnoreCase(options.get("scan.incremental.snapshot.enabled"))) {
            throw new IllegalArgumentException("the stand-in takes incremental snapshots only; plan with REAL=mysql-cdc");
        }
        if (this instanceof Jdbc) return new JdbcSource(rows, !"never".equalsIgnoreCase(options.get("filter.handling.policy")));
        return this instanceof MysqlCdc ? new Scan.Cdc(rows) : new Scan.Kafka(rows, format(options), number(options, "scan.parallelism"));
    }

    public DynamicTableSink createDynamicTableSink(Context context) {
        Map<String, String> options = context.getCatalogTable().getOptions();
        Rows.Mode mode = mode(options);
        int[] key = mode == Rows.Mode.UPSERT ? context.getPrimaryKeyIndexes() : new int[0];
        Target target = this instanceof Jdbc ? new Target() : new KafkaTarget();
        target.topic = topic(options);
        target.mode = mode;
        target.key = key;
        target.type = context.getPhysicalRowDataType();
        target.parallelism = number(options, "sink.parallelism");
        target.buffered = this instanceof UpsertKafka && !options.getOrDefault("sink.buffer-flush.max-rows", "0").equals("0");
        return target;
    }

    private static Integer number(Map<String, String> options, String key) {
        return options.containsKey(key) ? Integer.valueOf(options.get(key)) : null;
    }

    /** Whether the running Flink is this minor version or a later one. */
    static boolean since(int major, int minor) {
        String[] version = FlinkVersion.current().toString().split("\\.");
        return Integer.parseInt(version[0]) * 100 + Integer.parseInt(version[1]) >= major * 100 + minor;
    }

    /** A sink with no state, as JDBC's is. */
    static class Target implements DynamicTableSink {
        String topic;
        Rows.Mode mode;
        int[] key;
        DataType type;
        Integer parallelism;
        boolean buffered;

        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            if (mode == Rows.Mode.UPSERT && key.length == 0 && !requested.containsOnly(RowKind.INSERT)) {
                throw new IllegalStateException("an updating query needs a sink with a primary key");
            }
            return switch (mode) {
                case APPEND -> ChangelogMode.insertOnly();
                case UPSERT -> kinds(RowKind.INSERT, RowKind.UPDATE_AFTER, RowKind.DELETE);
                case RETRACT -> ChangelogMode.all();
            };
        }

        Output output(DynamicTableSink.Context runtime) { return new Output(topic, key, runtime.createDataStructureConverter(type)); }

        public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context runtime) { return Sinks.stateless(output(runtime), parallelism); }
        public DynamicTableSink copy() { return this; }
        public String asSummaryString() { return topic; }
    }

    static final class KafkaTarget extends Target implements SupportsWritingMetadata {
        public Map<String, DataType> listWritableMetadata() {
            Map<String, DataType> metadata = new LinkedHashMap<>();
            metadata.put("headers", DataTypes.MAP(DataTypes.STRING(), DataTypes.BYTES()));
            metadata.put("timestamp", DataTypes.TIMESTAMP_LTZ(3));
            return metadata;
        }

        public void applyWritableMetadata(List<String> keys, DataType consumed) { type = consumed; }

        public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context runtime) {
            var sink = Sinks.transactional(output(runtime));
            if (!buffered) return SinkV2Provider.of(sink, parallelism);
            // A buffering upsert-kafka sink sets its parallelism behind the planner's back.
            return new DataStreamSinkProvider() {
                public DataStreamSink<?> consumeDataStream(ProviderContext provider, DataStream<RowData> input) {
                    DataStreamSink<RowData> end = input.sinkTo(sink);
                    provider.generateUid("upsert-kafka").ifPresent(end::uid);
                    return parallelism == null ? end : end.setParallelism(parallelism);
                }
            };
        }
    }

    static ChangelogMode kinds(RowKind... kinds) {
        ChangelogMode.Builder mode = ChangelogMode.newBuilder();
        for (RowKind kind : kinds) mode.addContainedKind(kind);
        return mode.build();
    }
}
