package oracle;

import java.util.*;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.catalog.*;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.*;
import org.apache.flink.table.connector.source.abilities.*;
import org.apache.flink.table.factories.FactoryUtil;

/** What each table's connector declares to the planner, as a source and as a sink. */
final class Abilities {
    private static final ClassLoader LOADER = Abilities.class.getClassLoader();

    private Abilities() {}

    static Map<String, Object> of(Script script) {
        Map<String, Object> tables = new LinkedHashMap<>();
        script.catalog().forEach((name, table) -> {
            var id = ObjectIdentifier.of("default_catalog", "default_database", name);
            tables.put(name, new TreeMap<>(Map.of(
                    "options", new TreeMap<>(table.getOptions()), "keyed", table.getResolvedSchema().getPrimaryKey().isPresent(),
                    "source", attempt(() -> source(FactoryUtil.createDynamicTableSource(null, id, table, Map.of(), new Configuration(), LOADER, false))),
                    "sink", attempt(() -> sink(FactoryUtil.createDynamicTableSink(null, id, table, Map.of(), new Configuration(), LOADER, false))))));
        });
        return tables;
    }

    private static Map<String, Object> source(DynamicTableSource source) {
        Map<String, Object> facts = interfaces(source);
        if (source instanceof ScanTableSource scan) facts.put("changes", attempt(() -> scan.getChangelogMode().toString()));
        if (source instanceof SupportsProjectionPushDown projection) facts.put("nestedProjection", projection.supportsNestedProjection());
        if (source instanceof SupportsReadingMetadata metadata) facts.put("metadata", List.copyOf(metadata.listReadableMetadata().keySet()));
        return facts;
    }

    /** Its changes are those that it asks of a query that has every kind. */
    private static Map<String, Object> sink(DynamicTableSink sink) {
        Map<String, Object> facts = interfaces(sink);
        facts.put("changes", attempt(() -> sink.getChangelogMode(ChangelogMode.all()).toString()));
        return facts;
    }

    private static Map<String, Object> interfaces(Object connector) {
        return new LinkedHashMap<>(Map.of("implements", ClassUtils.getAllInterfaces(connector.getClass()).stream()
                .map(Class::getSimpleName).filter(name -> name.matches("Supports.*|(Scan|Lookup)TableSource")).sorted().toList()));
    }

    private static Object attempt(Callable<Object> question) {
        try {
            return question.call();
        } catch (Exception | LinkageError e) {
            return Map.of("refused", Main.rootCause(e));
        }
    }
}
