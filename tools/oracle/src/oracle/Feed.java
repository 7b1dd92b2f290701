package oracle;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.*;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;

/**
 * A source that keeps its offset in state. Before the savepoint it sends half its rows and waits.
 * Like a topic with one partition, it is read by one subtask, so its order holds at any parallelism.
 */
record Feed(Rows rows) implements Source<RowData, Feed.Offset, Feed.Offset> {
    static volatile boolean beforeSavepoint;
    /** Set when a source is handed the offset of another topic. */
    static volatile String mixUp;
    /** How many subtasks read a stand-in, and how many of them have sent their half. */
    static final AtomicInteger readers = new AtomicInteger();
    static final AtomicInteger waiting = new AtomicInteger();

    record Offset(int topic, int next) implements SourceSplit {
        public String splitId() { return "0"; }
    }

    public Boundedness getBoundedness() { return Boundedness.CONTINUOUS_UNBOUNDED; }

    public SourceReader<RowData, Offset> createReader(SourceReaderContext context) {
        readers.incrementAndGet();
        boolean reads = context.getIndexOfSubtask() == 0;
        List<List<RowData>> events = reads ? rows.events() : List.of();
        return new SourceReader<>() {
            int next;
            boolean paused;

            public InputStatus pollNext(ReaderOutput<RowData> output) {
                if (!reads) output.emitWatermark(Watermark.MAX_WATERMARK);
                if (beforeSavepoint && (!reads || next >= Rows.HALF)) {
                    if (!paused) waiting.incrementAndGet();
                    paused = true;
                    return InputStatus.NOTHING_AVAILABLE;
                }
                if (next == events.size()) return InputStatus.END_OF_INPUT;
                events.get(next++).forEach(output::collect);
                return InputStatus.MORE_AVAILABLE;
            }

            public CompletableFuture<Void> isAvailable() {
                return paused ? new CompletableFuture<>() : CompletableFuture.completedFuture(null);
            }

            public List<Offset> snapshotState(long checkpoint) {
                return reads ? List.of(new Offset(rows.topic().hashCode(), next)) : List.of();
            }

            public void addSplits(List<Offset> splits) {
                if (!reads) throw new IllegalStateException("the offset went to a subtask that does not read");
                next = splits.get(0).next();
                if (splits.get(0).topic() != rows.topic().hashCode()) mixUp = "the source of " + rows.topic() + " got another topic's offsets";
            }

            public void start() {}
            public void notifyNoMoreSplits() {}
            public void close() {}
        };
    }

    public SplitEnumerator<Offset, Offset> createEnumerator(SplitEnumeratorContext<Offset> context) {
        return new SplitEnumerator<>() {
            public Offset snapshotState(long checkpoint) { return new Offset(0, 0); }
            public void start() {}
            public void handleSplitRequest(int subtask, String host) {}
            public void addSplitsBack(List<Offset> splits, int subtask) {}
            public void addReader(int subtask) {}
            public void close() {}
        };
    }

    public SplitEnumerator<Offset, Offset> restoreEnumerator(SplitEnumeratorContext<Offset> context, Offset state) {
        return createEnumerator(context);
    }

    public SimpleVersionedSerializer<Offset> getSplitSerializer() { return new OffsetSerializer(); }
    public SimpleVersionedSerializer<Offset> getEnumeratorCheckpointSerializer() { return new OffsetSerializer(); }

    static final class OffsetSerializer implements SimpleVersionedSerializer<Offset> {
        public int getVersion() { return 1; }
        public byte[] serialize(Offset offset) { return ByteBuffer.allocate(8).putInt(offset.topic()).putInt(offset.next()).array(); }
        public Offset deserialize(int version, byte[] bytes) { return new Offset(ByteBuffer.wrap(bytes).getInt(0), ByteBuffer.wrap(bytes).getInt(4)); }
    }
}
