package oracle;

import org.apache.flink.streaming.api.functions.sink.SinkFunction;
import org.apache.flink.table.connector.sink.*;
import org.apache.flink.table.data.RowData;

/** The sink interfaces as Flink 1.x spells them. */
final class Sinks {
    static TransactionalSink transactional(Output output) {
        return new TransactionalSink(output) {
            public Writer createWriter(InitContext context) { return new Writer(); }
        };
    }

    static DynamicTableSink.SinkRuntimeProvider stateless(Output output, Integer parallelism) {
        return SinkFunctionProvider.of(new SinkFunction<>() {
            public void invoke(RowData row, Context context) { output.add(row); }
        }, parallelism);
    }
}
