package oracle;

import java.util.*;

/** Writes what went wrong with a restore into an answer. */
final class Outcome {
    private Outcome() {}

    static void fails(Map<String, Object> answer, Cluster.JobFailed failure) {
        answer.put("outcome", "fails");
        answer.put("error", Main.rootCause(failure));
        Main.trace(failure);
    }

    static void diverges(Map<String, Object> answer, String example) {
        answer.put("outcome", "diverges");
        answer.put("example", example);
    }

    /** Compares two net outputs, and records their first difference. */
    static boolean agree(Map<String, Object> answer, Map<String, Object> expected, Map<String, Object> actual) {
        if (expected.isEmpty()) throw new IllegalStateException("the job writes nothing, so there is nothing to compare");
        TreeSet<String> keys = new TreeSet<>(expected.keySet());
        keys.addAll(actual.keySet());
        keys.removeIf(key -> Objects.equals(expected.get(key), actual.get(key)));
        if (!keys.isEmpty()) diverges(answer, keys.first() + ": expected " + expected.get(keys.first()) + ", got " + actual.get(keys.first()));
        return keys.isEmpty();
    }
}
