package oracle;

import java.util.*;
import java.util.function.Function;
import org.apache.flink.streaming.api.graph.*;
import org.apache.flink.util.StringUtils;

/** Lists a job's operators in order of creation, with the IDs that Flink gives them. */
final class Graph {
    private Graph() {}

    static List<Map<String, Object>> operators(StreamGraph graph, Function<String, Map<String, Object>> stateOf) {
        Map<Integer, byte[]> ids = new StreamGraphHasherV2().traverseStreamGraphAndGenerateHashes(graph);
        List<Integer> order = new ArrayList<>(new TreeSet<>(ids.keySet()));
        List<Map<String, Object>> operators = new ArrayList<>();
        for (int number : order) {
            StreamNode node = graph.getStreamNode(number);
            String id = StringUtils.byteToHexString(ids.get(number));
            Map<String, Object> operator = new LinkedHashMap<>();
            operator.put("name", node.getOperatorName().replaceAll("\\[\\d+]", ""));
            operator.put("id", id);
            operator.put("inputs", node.getInEdges().stream().map(edge -> order.indexOf(edge.getSourceId()) + ":" + edge.getPartitioner()).toList());
            if (node.getOperatorDescription() != null) operator.put("description", node.getOperatorDescription().replaceFirst("^\\[\\d+]:", ""));
            if (node.getTransformationUID() != null) operator.put("uid", node.getTransformationUID());
            if (node.getParallelism() != 1) operator.put("parallelism", node.getParallelism());
            operator.putAll(stateOf.apply(id));
            operators.add(operator);
        }
        return operators;
    }
}
