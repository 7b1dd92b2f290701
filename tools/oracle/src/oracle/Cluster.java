package oracle;

import java.nio.file.*;
import java.util.concurrent.*;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.*;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.*;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** A Flink cluster inside this process, bound to loopback. It runs one job at a time. */
final class Cluster {
    enum Snapshot { CANONICAL, NATIVE, CHECKPOINT, INCREMENTAL }

    private static final long PATIENCE_SECONDS = 180;

    private final Configuration config = new Configuration();
    private final MiniCluster flink;

    Cluster() throws Exception {
        config.setString("state.backend.type", Main.setting("BACKEND", "hashmap"));
        config.setString("restart-strategy.type", "none");
        config.setString("rest.bind-address", "127.0.0.1");
        config.setString("rest.bind-port", "0");
        config.setString("heartbeat.timeout", "600000");
        config.setString("taskmanager.memory.managed.size", "1g");
        config.setString("taskmanager.memory.network.min", "128m");
        config.setString("taskmanager.memory.network.max", "128m");
        flink = new MiniCluster(new MiniClusterConfiguration.Builder().setConfiguration(config)
                .setCommonBindAddress("127.0.0.1").setNumTaskManagers(1).setNumSlotsPerTaskManager(8).build());
        flink.start();
    }

    /** A new folder, which goes when the process ends. */
    static Path scratch() throws Exception { return Files.createTempDirectory("oracle"); }

    StreamGraph plan(String sql) { return new Script(sql).graph(config); }

    /** Plans the job so that its checkpoints are kept in the folder. */
    StreamGraph planRetaining(String sql, Snapshot kind, Path folder) {
        Configuration retaining = new Configuration(config);
        retaining.setString("state.checkpoints.dir", folder.toUri().toString());
        retaining.setString("state.backend.incremental", String.valueOf(kind == Snapshot.INCREMENTAL));
        retaining.setString("execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
        return new Script(sql).graph(retaining);
    }

    Job start(StreamGraph graph) throws Exception { return new Job(graph, SavepointRestoreSettings.none()); }

    Job restore(StreamGraph graph, Path snapshot) throws Exception {
        boolean lenient = Main.setting("ALLOW_NON_RESTORED", "0").equals("1");
        return new Job(graph, SavepointRestoreSettings.forPath(snapshot.toUri().toString(), lenient));
    }

    final class Job implements AutoCloseable {
        private final JobID id = new JobID();
        private final CompletableFuture<JobResult> result;

        private Job(StreamGraph graph, SavepointRestoreSettings restore) throws Exception {
            JobGraph job = graph.getJobGraph(Cluster.class.getClassLoader(), id);
            job.setSavepointRestoreSettings(restore);
            flink.submitJob(job).get();
            result = flink.requestJobResult(id);
        }

        /** Waits until every task runs and the condition holds. */
        void await(BooleanSupplier condition) throws Exception {
            for (long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS); ; Thread.sleep(10)) {
                if (result.isDone()) throw new JobFailed(result.get());
                if (System.nanoTime() > deadline) throw new IllegalStateException("the job's sources never paused");
                if (running() && condition.getAsBoolean()) return;
            }
        }

        private boolean running() throws Exception {
            var tasks = flink.getExecutionGraph(id).get().getAllExecutionVertices();
            for (var task : tasks) {
                if (!task.getExecutionState().name().equals("RUNNING")) return false;
            }
            return tasks.iterator().hasNext();
        }

        void awaitEnd() throws Exception {
            if (!get(result).isSuccess()) throw new JobFailed(result.get());
        }

        Path savepoint(Snapshot kind) throws Exception {
            return path(flink.triggerSavepoint(id, scratch().toUri().toString(), false, SavepointFormatType.valueOf(kind.name())));
        }

        Path checkpoint() throws Exception { return path(flink.triggerCheckpoint(id)); }

        public void close() throws Exception {
            if (!result.isDone()) flink.cancelJob(id);
            get(result);
        }
    }

    private static Path path(Future<String> uri) throws Exception { return Path.of(get(uri).replaceFirst("^file:", "")); }

    private static <T> T get(Future<T> future) throws Exception { return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS); }

    static final class JobFailed extends Exception {
        JobFailed(JobResult result) {
            super("the job failed", result.getSerializedThrowable().map(t -> t.deserializeError(Cluster.class.getClassLoader())).orElse(null));
        }
    }
}
