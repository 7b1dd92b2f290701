package oracle;

import java.util.*;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;

/** Watches a job's Kafka clients, to tell what it read and when it has caught up. */
public final class Traffic implements ConsumerInterceptor<byte[], byte[]>, ProducerInterceptor<byte[], byte[]> {
    /** Polls rather than seconds, so that a busy machine waits longer. */
    private static final int QUIET_POLLS = 200;
    private static final AtomicInteger records = new AtomicInteger();
    /** The first and the last offset read from each topic. */
    static final Map<String, long[]> read = new ConcurrentSkipListMap<>();

    /** Starts a new watch. The condition holds once something was read and nothing has moved for a while. */
    static BooleanSupplier quiet() {
        read.clear();
        return new BooleanSupplier() {
            int seen;
            int polls;

            public boolean getAsBoolean() {
                int now = records.get();
                polls = now == seen ? polls + 1 : 0;
                seen = now;
                return !read.isEmpty() && polls > QUIET_POLLS;
            }
        };
    }

    public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> batch) {
        for (var record : batch) {
            read.computeIfAbsent(Topics.plain(record.topic()), topic -> new long[] {record.offset(), 0})[1] = record.offset();
        }
        records.addAndGet(batch.count());
        return batch;
    }

    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
        records.incrementAndGet();
        return record;
    }

    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}
    public void onAcknowledgement(RecordMetadata metadata, Exception failure) {}
    public void configure(Map<String, ?> settings) {}
    public void close() {}
}
