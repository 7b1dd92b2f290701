package oracle;

import java.time.Duration;
import java.util.*;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.factories.*;
import org.apache.flink.table.runtime.connector.sink.SinkRuntimeProviderContext;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

/** The topics of one run. A prefix keeps them apart from those of other runs. */
final class Topics {
    private static final Pattern SERVERS = Pattern.compile("'properties.bootstrap.servers'\\s*=\\s*'[^']*'");
    private static final Pattern NAMES = Pattern.compile("('(?:topic|sink.transactional-id-prefix)'\\s*=\\s*')([^']*)");
    private static int runs;

    private final String prefix = "run" + ++runs + ".";
    private final String broker;
    private final Map<String, Object> client;
    private final Map<String, ResolvedCatalogTable> sources = new HashMap<>();
    private final Set<TopicPartition> sinks = new HashSet<>();

    /** Creates the topics of the scripts' tables. A topic is a sink's if an INSERT names its table. */
    Topics(String broker, String... scripts) throws Exception {
        this.broker = broker;
        client = Map.of("bootstrap.servers", broker);
        for (String sql : scripts) {
            new Script(rewrite(sql)).catalog().forEach((name, table) -> {
                if (!table.getOptions().get("connector").endsWith("kafka")) return;
                boolean written = Pattern.compile("(?i)INSERT\\s+INTO\\s+`?" + name + "\\b").matcher(sql).find();
                for (String topic : table.getOptions().get("topic").split(";")) {
                    if (written) sinks.add(new TopicPartition(topic, 0));
                    else sources.put(topic, table);
                }
            });
        }
        Set<String> all = new HashSet<>(sources.keySet());
        sinks.forEach(partition -> all.add(partition.topic()));
        try (Admin admin = Admin.create(client)) {
            admin.createTopics(all.stream().map(topic -> new NewTopic(topic, 1, (short) 1)).toList()).all().get();
        }
    }

    static String plain(String topic) { return topic.substring(topic.indexOf('.') + 1); }

    /** Points every Kafka table at this run's topics on the broker, whatever servers it names. */
    String rewrite(String sql) {
        String complete = Script.statements(sql).stream().map(Real::withRequiredOptions).collect(Collectors.joining(";\n"));
        String local = SERVERS.matcher(complete).replaceAll(
                "'properties.bootstrap.servers' = '" + broker + "', 'properties.interceptor.classes' = 'oracle.Traffic'");
        return NAMES.matcher(local).replaceAll(option -> option.group(1) + prefix + option.group(2).replace(";", ";" + prefix));
    }

    /** Writes the first (0) or second (1) half of each source's fixed events. */
    void feed(int half) {
        try (var producer = new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer())) {
            sources.forEach((topic, table) -> {
                Map<String, String> options = table.getOptions();
                DataType type = table.getResolvedSchema().toPhysicalRowDataType();
                int[] key = table.getResolvedSchema().getPrimaryKey().isPresent() ? table.getResolvedSchema().getPrimaryKeyIndexes() : new int[] {0};
                boolean upsert = options.get("connector").equals("upsert-kafka");
                Rows.Mode mode = (upsert ? new StandIn.UpsertKafka() : new StandIn.Kafka()).mode(options);
                var keys = encoder(options.getOrDefault("key.format", "json"), Projection.of(key).project(type));
                var values = encoder(StandIn.format(options), type);
                var events = new Rows(plain(topic), (RowType) type.getLogicalType(), key, mode, List.of()).events();
                events.subList(half * Rows.HALF, (half + 1) * Rows.HALF).stream().flatMap(List::stream).forEach(row -> producer.send(
                        new ProducerRecord<>(topic, upsert ? keys.apply(ProjectedRowData.from(key).replaceRow(row)) : null,
                                upsert && row.getRowKind() == RowKind.DELETE ? null : values.apply(row))));
            });
        }
    }

    private static Function<RowData, byte[]> encoder(String format, DataType type) {
        SerializationSchema<RowData> schema = FactoryUtil.discoverFactory(Topics.class.getClassLoader(), SerializationFormatFactory.class, format)
                .createEncodingFormat(null, new Configuration()).createRuntimeEncoder(new SinkRuntimeProviderContext(false, null), type);
        try {
            schema.open(null);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return schema::serialize;
    }

    Map<TopicPartition, Long> sinkEnds() {
        try (var consumer = consumer()) {
            return consumer.endOffsets(sinks);
        }
    }

    /** The net effect of what the sinks hold after the given offsets. Open transactions count. */
    Map<String, Object> writtenAfter(Map<TopicPartition, Long> starts) {
        Map<String, Object> net = new TreeMap<>();
        try (var consumer = consumer()) {
            consumer.assign(sinks);
            starts.forEach(consumer::seek);
            Map<TopicPartition, Long> ends = consumer.endOffsets(sinks);
            while (sinks.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                    String sink = plain(record.topic());
                    if (record.key() == null) net.merge(sink + record.value(), 1, (a, b) -> (int) a + (int) b);
                    else net.compute(sink + record.key(), (key, old) -> record.value());
                }
            }
        }
        return net;
    }

    private KafkaConsumer<String, String> consumer() { return new KafkaConsumer<>(client, new StringDeserializer(), new StringDeserializer()); }
}
