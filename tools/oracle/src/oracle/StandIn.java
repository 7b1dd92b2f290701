package oracle;

import java.util.*;
import org.apache.flink.api.common.eventtime.*;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.*;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.*;
import org.apache.flink.table.connector.source.abilities.*;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.*;
import org.apache.flink.table.factories.*;
import org.apache.flink.table.functions.LookupFunction;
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

    private Rows.Mode mode(Map<String, String> options) {
        String format = options.getOrDefault("format", options.getOrDefault("value.format", ""));
        if (this instanceof UpsertKafka || this instanceof Jdbc) return Rows.Mode.UPSERT;
        boolean cdc = this instanceof MysqlCdc || format.matches("(debezium|canal|maxwell|ogg)-.*");
        return cdc ? Rows.Mode.RETRACT : Rows.Mode.APPEND;
    }

    private static String topic(Map<String, String> options) {
        return options.getOrDefault("topic", options.getOrDefault("table-name", ""));
    }

    public DynamicTableSource createDynamicTableSource(Context context) {
        Map<String, String> options = context.getCatalogTable().getOptions();
        int[] key = context.getPrimaryKeyIndexes().length > 0 ? context.getPrimaryKeyIndexes() : new int[] {0};
        Rows rows = new Rows(topic(options), rowType(context.getPhysicalRowDataType()), key,
                this instanceof Jdbc ? Rows.Mode.APPEND : mode(options));
        if (this instanceof Jdbc) return new JdbcSource(rows);
        return this instanceof MysqlCdc ? new Scan(rows) : new KafkaSource(rows);
    }

    public DynamicTableSink createDynamicTableSink(Context context) {
        Map<String, String> options = context.getCatalogTable().getOptions();
        Integer parallelism = options.containsKey("sink.parallelism") ? Integer.valueOf(options.get("sink.parallelism")) : null;
        Rows.Mode mode = mode(options);
        boolean jdbc = this instanceof Jdbc;
        int[] key = mode == Rows.Mode.UPSERT ? context.getPrimaryKeyIndexes() : new int[0];
        DataType type = context.getPhysicalRowDataType();
        return new DynamicTableSink() {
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

            public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context runtime) {
                Output output = new Output(topic(options), key, runtime.createDataStructureConverter(type));
                return jdbc ? Sinks.stateless(output, parallelism) : Sinks.transactional(output, parallelism);
            }

            public DynamicTableSink copy() { return this; }
            public String asSummaryString() { return factoryIdentifier(); }
        };
    }

    private static RowType rowType(DataType type) { return (RowType) type.getLogicalType(); }

    private static ChangelogMode kinds(RowKind... kinds) {
        ChangelogMode.Builder mode = ChangelogMode.newBuilder();
        for (RowKind kind : kinds) mode.addContainedKind(kind);
        return mode.build();
    }

    static class Scan implements ScanTableSource {
        Rows rows;
        WatermarkStrategy<RowData> watermarks = WatermarkStrategy.noWatermarks();

        Scan(Rows rows) { this.rows = rows; }

        void produce(DataType type) { rows = new Rows(rows.topic(), rowType(type), rows.key(), rows.mode()); }

        public ChangelogMode getChangelogMode() {
            return switch (rows.mode()) {
                case APPEND -> ChangelogMode.insertOnly();
                case UPSERT -> kinds(RowKind.UPDATE_AFTER, RowKind.DELETE);
                case RETRACT -> ChangelogMode.all();
            };
        }

        public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
            return new DataStreamScanProvider() {
                public DataStream<RowData> produceDataStream(ProviderContext provider, StreamExecutionEnvironment env) {
                    var stream = env.fromSource(new Feed(rows), watermarks, rows.topic(), context.<RowData>createTypeInformation(rows.type()));
                    provider.generateUid("kafka").ifPresent(stream::uid);
                    return stream;
                }

                public boolean isBounded() { return false; }
            };
        }

        public DynamicTableSource copy() { return new Scan(rows); }
        public String asSummaryString() { return rows.topic(); }
    }

    static final class KafkaSource extends Scan implements SupportsReadingMetadata, SupportsWatermarkPushDown {
        KafkaSource(Rows rows) { super(rows); }

        public Map<String, DataType> listReadableMetadata() {
            Map<String, DataType> metadata = new LinkedHashMap<>();
            metadata.put("topic", DataTypes.STRING().notNull());
            metadata.put("partition", DataTypes.INT().notNull());
            metadata.put("offset", DataTypes.BIGINT().notNull());
            metadata.put("timestamp", DataTypes.TIMESTAMP_LTZ(3).notNull());
            return metadata;
        }

        public void applyReadableMetadata(List<String> keys, DataType produced) { produce(produced); }
        public boolean supportsMetadataProjection() { return false; }
        public void applyWatermark(WatermarkStrategy<RowData> strategy) { watermarks = new AfterEachRow(strategy); }

        public DynamicTableSource copy() {
            KafkaSource copy = new KafkaSource(rows);
            copy.watermarks = watermarks;
            return copy;
        }
    }

    /** Emits the watermark after each row, so that the clock has no part in the result. */
    record AfterEachRow(WatermarkStrategy<RowData> strategy) implements WatermarkStrategy<RowData> {
        public WatermarkGenerator<RowData> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
            WatermarkGenerator<RowData> generator = strategy.createWatermarkGenerator(context);
            return new WatermarkGenerator<>() {
                public void onEvent(RowData row, long timestamp, WatermarkOutput output) {
                    generator.onEvent(row, timestamp, output);
                    generator.onPeriodicEmit(output);
                }

                public void onPeriodicEmit(WatermarkOutput output) {}
            };
        }
    }

    static final class JdbcSource extends Scan implements LookupTableSource, SupportsProjectionPushDown {
        JdbcSource(Rows rows) { super(rows); }

        public boolean supportsNestedProjection() { return false; }
        public void applyProjection(int[][] fields, DataType produced) { produce(produced); }
        public DynamicTableSource copy() { return new JdbcSource(rows); }

        public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
            return LookupFunctionProvider.of(new Lookup(rows, Arrays.stream(context.getKeys()).mapToInt(path -> path[0]).toArray()));
        }
    }

    public static final class Lookup extends LookupFunction {
        private final Rows rows;
        private final int[] keys;

        Lookup(Rows rows, int[] keys) { this.rows = rows; this.keys = keys; }

        public Collection<RowData> lookup(RowData key) {
            Object[] values = new Object[keys.length];
            for (int i = 0; i < keys.length; i++) values[i] = RowData.createFieldGetter(rows.type().getTypeAt(keys[i]), i).getFieldOrNull(key);
            GenericRowData row = rows.row(Arrays.toString(values).hashCode() & 127, RowKind.INSERT);
            for (int i = 0; i < keys.length; i++) row.setField(keys[i], values[i]);
            return List.of(row);
        }
    }
}
