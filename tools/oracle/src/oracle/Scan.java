package oracle;

import java.util.*;
import org.apache.flink.api.common.eventtime.*;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.*;
import org.apache.flink.table.connector.source.*;
import org.apache.flink.table.connector.source.abilities.*;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.*;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;

/** A stand-in source that reads a {@link Feed}. */
abstract class Scan implements ScanTableSource, Cloneable {
    private final String uid;
    Rows rows;
    Integer parallelism;
    WatermarkStrategy<RowData> watermarks = WatermarkStrategy.noWatermarks();

    Scan(Rows rows, String uid) {
        this.rows = rows;
        this.uid = uid;
    }

    public ChangelogMode getChangelogMode() {
        return switch (rows.mode()) {
            case APPEND -> ChangelogMode.insertOnly();
            case UPSERT -> StandIn.kinds(RowKind.UPDATE_AFTER, RowKind.DELETE);
            case RETRACT -> ChangelogMode.all();
        };
    }

    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        return new DataStreamScanProvider() {
            public DataStream<RowData> produceDataStream(ProviderContext provider, StreamExecutionEnvironment env) {
                var stream = env.fromSource(new Feed(rows), watermarks, rows.topic(), context.<RowData>createTypeInformation(rows.type()));
                provider.generateUid(uid).ifPresent(stream::uid);
                return stream;
            }

            public Optional<Integer> getParallelism() { return Optional.ofNullable(parallelism); }
            public boolean isBounded() { return Scan.this instanceof JdbcSource; }
        };
    }

    public DynamicTableSource copy() {
        try {
            return (Scan) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public String asSummaryString() { return rows.topic(); }

    static final class Cdc extends Scan implements SupportsReadingMetadata {
        Cdc(Rows rows) { super(rows, "source"); }

        public Map<String, DataType> listReadableMetadata() {
            Map<String, DataType> metadata = new LinkedHashMap<>();
            metadata.put("table_name", DataTypes.STRING().notNull());
            metadata.put("database_name", DataTypes.STRING().notNull());
            metadata.put("op_ts", DataTypes.TIMESTAMP_LTZ(3).notNull());
            metadata.put("row_kind", DataTypes.STRING().notNull());
            return metadata;
        }

        public void applyReadableMetadata(List<String> keys, DataType produced) { rows = rows.producing(produced); }
    }

    static final class Kafka extends Scan implements SupportsReadingMetadata, SupportsWatermarkPushDown {
        private final String format;

        Kafka(Rows rows, String format, Integer parallelism) {
            super(rows, "kafka");
            this.format = format;
            if (parallelism != null && !StandIn.since(2, 0)) throw new IllegalArgumentException("Kafka has no scan.parallelism before Flink 2.0");
            this.parallelism = parallelism;
        }

        public Map<String, DataType> listReadableMetadata() {
            Map<String, DataType> metadata = new LinkedHashMap<>();
            if (format.matches("(debezium|canal|maxwell|ogg)-json")) {
                FactoryUtil.discoverFactory(Scan.class.getClassLoader(), DeserializationFormatFactory.class, format)
                        .createDecodingFormat(null, new Configuration()).listReadableMetadata().forEach((key, type) -> metadata.put("value." + key, type));
            }
            metadata.put("topic", DataTypes.STRING().notNull());
            metadata.put("partition", DataTypes.INT().notNull());
            metadata.put("headers", DataTypes.MAP(DataTypes.STRING(), DataTypes.BYTES()).notNull());
            metadata.put("leader-epoch", DataTypes.INT());
            metadata.put("offset", DataTypes.BIGINT().notNull());
            metadata.put("timestamp", DataTypes.TIMESTAMP_LTZ(3).notNull());
            metadata.put("timestamp-type", DataTypes.STRING().notNull());
            return metadata;
        }

        public void applyReadableMetadata(List<String> keys, DataType produced) { rows = rows.producing(produced); }
        public boolean supportsMetadataProjection() { return false; }
        public void applyWatermark(WatermarkStrategy<RowData> strategy) { watermarks = new AfterEachRow(strategy); }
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
}
