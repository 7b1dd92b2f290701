package oracle;

import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.sink2.*;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;

/** Has the Kafka sink's shape: a stateful writer followed by a committer. Flink 1.18 has older interfaces for it. */
abstract class TransactionalSink
        implements StatefulSink<RowData, Feed.Offset>, TwoPhaseCommittingSink<RowData, Feed.Offset> {
    private final Output output;

    TransactionalSink(Output output) { this.output = output; }

    class Writer implements StatefulSinkWriter<RowData, Feed.Offset>, PrecommittingSinkWriter<RowData, Feed.Offset> {
        public void write(RowData row, Context context) { output.add(row); }
        public List<Feed.Offset> snapshotState(long checkpoint) { return List.of(); }
        public Collection<Feed.Offset> prepareCommit() { return List.of(); }
        public void flush(boolean endOfInput) {}
        public void close() {}
    }

    public Writer createWriter(InitContext context) { return new Writer(); }
    public Writer restoreWriter(InitContext context, Collection<Feed.Offset> state) { return new Writer(); }

    public Committer<Feed.Offset> createCommitter() {
        return new Committer<>() {
            public void commit(Collection<CommitRequest<Feed.Offset>> requests) {}
            public void close() {}
        };
    }

    public SimpleVersionedSerializer<Feed.Offset> getWriterStateSerializer() { return new Feed.OffsetSerializer(); }
    public SimpleVersionedSerializer<Feed.Offset> getCommittableSerializer() { return new Feed.OffsetSerializer(); }
}
