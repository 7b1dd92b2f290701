package oracle;

import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.function.BooleanSupplier;
import oracle.Cluster.Snapshot;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** The verb that restores jobs through a real broker and the real Kafka connector. */
public final class KafkaRestores {
    private final String broker = Broker.start();
    private final Cluster cluster = new Cluster();
    private final Map<String, Run> references = new HashMap<>();

    /** A job's savepoint at half its input, and what the job restored from it wrote. */
    private record Run(Path savepoint, Map<String, Object> output) {}

    private KafkaRestores() throws Exception {}

    public static void main(String[] args) throws Exception {
        Main.answerEach(args, new KafkaRestores()::restore);
    }

    private void restore(Path dir, Map<String, Object> answer) throws Exception {
        String oldSql = Main.read(dir.resolve("old.sql"));
        String newSql = Main.read(dir.resolve("new.sql"));
        Run actual;
        try {
            actual = run(oldSql, newSql, dir.resolve("remap"), answer);
        } catch (Cluster.JobFailed e) {
            if (!answer.containsKey("oldOperators")) throw e;
            reference(newSql);
            Outcome.fails(answer, e);
            return;
        }
        Run expected = reference(newSql);
        if (Outcome.agree(answer, expected.output(), actual.output())) {
            answer.put("outcome", Savepoint.contents(expected.savepoint()).equals(Savepoint.contents(actual.savepoint())) ? "compatible" : "restores");
        }
    }

    /** The job that always ran the script. It has read its topics from their start, whatever its startup mode. */
    private Run reference(String sql) throws Exception {
        String fromStart = sql.replaceAll("'scan.startup.mode'\\s*=\\s*'[^']*'", "'scan.startup.mode' = 'earliest-offset'");
        if (!references.containsKey(fromStart)) references.put(fromStart, run(fromStart, fromStart, null, new HashMap<>()));
        return references.get(fromStart);
    }

    private Run run(String oldSql, String newSql, Path remap, Map<String, Object> answer) throws Exception {
        Topics topics = new Topics(broker, oldSql, newSql);
        StreamGraph oldGraph = cluster.plan(topics.rewrite(oldSql));
        StreamGraph newGraph = cluster.plan(topics.rewrite(newSql));
        topics.feed(0);
        BooleanSupplier quiet = Traffic.quiet();
        Path saved = catchUp(cluster.start(oldGraph), quiet);
        Map<String, Savepoint> state = Savepoint.byOperator(saved);
        answer.put("oldOperators", Graph.operators(oldGraph, id -> state.containsKey(id) ? state.get(id).layout() : Map.of()));
        answer.put("newOperators", Graph.operators(newGraph, id -> Map.of()));
        if (remap != null && Files.exists(remap)) saved = remapped(remap, saved);
        var ends = topics.sinkEnds();
        topics.feed(1);
        quiet = Traffic.quiet();
        catchUp(cluster.restore(newGraph, saved), quiet);
        answer.put("read", new TreeMap<>(Traffic.read));
        return new Run(saved, topics.writtenAfter(ends));
    }

    /** Lets the job read all there is, and ends it with a savepoint, which also flushes its sinks. */
    private static Path catchUp(Cluster.Job job, BooleanSupplier quiet) throws Exception {
        try (job) {
            job.await(quiet);
            return job.savepoint(Snapshot.CANONICAL);
        }
    }

    private static Path remapped(Path program, Path saved) throws Exception {
        Path out = Cluster.scratch().resolve("remapped");
        Process process = new ProcessBuilder(program.toAbsolutePath().toString(), saved.toString(), out.toString())
                .directory(program.getParent().toFile()).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) throw new IllegalStateException("remap failed: " + said);
        return out;
    }
}
