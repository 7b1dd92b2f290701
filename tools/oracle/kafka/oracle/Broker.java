package oracle;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

/** A real Kafka broker on loopback. It runs in this process, under its own class loader, since its Scala is not Flink's. */
final class Broker {
    private Broker() {}

    /** Starts it and returns its address. */
    static String start() throws Exception {
        String clients = freeAddress();
        Path folder = Cluster.scratch();
        Properties settings = settings(clients, freeAddress(), folder.resolve("log"));
        Path file = folder.resolve("server.properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            settings.store(out, null);
        }
        ClassLoader flink = Thread.currentThread().getContextClassLoader();
        ClassLoader kafka = loader();
        Thread.currentThread().setContextClassLoader(kafka);
        try {
            String[] format = {"format", "--cluster-id", "b3JhY2xlLWNsdXN0ZXItMQ", "--config", file.toString()};
            kafka.loadClass("kafka.tools.StorageTool").getMethod("execute", String[].class, PrintStream.class)
                    .invoke(null, format, new PrintStream(OutputStream.nullOutputStream()));
            Object config = kafka.loadClass("kafka.server.KafkaConfig").getMethod("fromProps", Properties.class).invoke(null, settings);
            Class<?> time = kafka.loadClass("org.apache.kafka.common.utils.Time");
            Class<?> server = kafka.loadClass("kafka.server.KafkaRaftServer");
            server.getMethod("startup").invoke(server.getConstructor(config.getClass(), time).newInstance(config, time.getField("SYSTEM").get(null)));
        } finally {
            Thread.currentThread().setContextClassLoader(flink);
        }
        return clients;
    }

    private static Properties settings(String clients, String controller, Path log) throws IOException {
        Properties settings = new Properties();
        settings.load(new StringReader("""
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                advertised.listeners=PLAINTEXT://%1$s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%2$s
                offsets.topic.num.partitions=1
                offsets.topic.replication.factor=1
                transaction.state.log.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.max.timeout.ms=7200000
                log.retention.ms=-1
                """.formatted(clients, controller)));
        settings.put("log.dirs", log.toString());
        return settings;
    }

    private static String freeAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }

    private static ClassLoader loader() throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String jar : System.getenv("BROKER_CLASSPATH").split(File.pathSeparator)) jars.add(Path.of(jar).toUri().toURL());
        return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
