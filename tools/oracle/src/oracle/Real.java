package oracle;

import java.util.*;
import java.util.regex.*;

/** The connectors whose real jars take the place of their stand-ins. */
final class Real {
    private static final List<String> CHOSEN = List.of(Main.setting("REAL", "").split(","));
    private static final Pattern CONNECTOR = Pattern.compile("'connector'\\s*=\\s*'([^']*)'");

    private Real() {}

    static boolean replaces(String connector) { return CHOSEN.contains(connector.replace("upsert-", "")); }

    /** Adds the options that a real connector insists on and a stand-in does without, so that one script serves both. */
    static String withRequiredOptions(String statement) {
        Matcher connector = CONNECTOR.matcher(statement);
        if (!connector.find() || !replaces(connector.group(1))) return statement;
        StringBuilder missing = new StringBuilder();
        required(connector.group(1)).forEach((key, value) -> {
            if (!statement.contains("'" + key + "'")) missing.append(", '").append(key).append("' = '").append(value).append("'");
        });
        return new StringBuilder(statement).insert(connector.end(), missing).toString();
    }

    private static Map<String, String> required(String connector) {
        return switch (connector) {
            case "kafka" -> Map.of("topic", "topic", "properties.bootstrap.servers", "kafka.invalid:9092", "scan.startup.mode", "earliest-offset");
            case "upsert-kafka" -> Map.of("topic", "topic", "properties.bootstrap.servers", "kafka.invalid:9092", "key.format", "json", "value.format", "json");
            case "jdbc" -> Map.of("url", "jdbc:mysql://mysql.invalid/db", "table-name", "t");
            case "mysql-cdc" -> Map.of("hostname", "mysql.invalid", "username", "u", "password", "p", "database-name", "db", "table-name", "t");
            default -> Map.of();
        };
    }
}
