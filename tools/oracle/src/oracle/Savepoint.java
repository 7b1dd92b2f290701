package oracle;

import java.io.*;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeutils.*;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.runtime.checkpoint.*;
import org.apache.flink.runtime.state.*;
import org.apache.flink.runtime.state.metainfo.StateMetaInfoSnapshot;
import org.apache.flink.runtime.state.metainfo.StateMetaInfoSnapshot.CommonSerializerKeys;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.LogicalType;

/** What one operator really stored in a canonical savepoint. */
final class Savepoint {
    private static final ClassLoader LOADER = Savepoint.class.getClassLoader();
    private static final int END_OF_KEY_GROUP = 0xFFFF;

    private final Map<String, Object> layout = new LinkedHashMap<>();
    private final Map<String, String> states = new TreeMap<>();
    private final Map<String, Map<String, Long>> sizes = new TreeMap<>();
    private final ByteArrayOutputStream entries = new ByteArrayOutputStream();
    private final OperatorState operator;

    static Map<String, Savepoint> byOperator(Path folder) throws Exception {
        Map<String, Savepoint> operators = new HashMap<>();
        try (var in = new DataInputStream(Files.newInputStream(folder.resolve("_metadata")))) {
            for (OperatorState operator : Checkpoints.loadCheckpointMetadata(in, LOADER, folder.toUri().toString()).getOperatorStates()) {
                operators.put(operator.getOperatorID().toHexString(), new Savepoint(operator));
            }
        }
        return operators;
    }

    /** Each keyed operator's entries, by operator ID. They follow key groups, so parallelism has no part in them. */
    static Map<String, ByteBuffer> contents(Path folder) throws Exception {
        Map<String, ByteBuffer> contents = new HashMap<>();
        byOperator(folder).forEach((id, saved) -> {
            if (saved.layout.containsKey("key")) contents.put(id, ByteBuffer.wrap(saved.entries.toByteArray()));
        });
        return contents;
    }

    private Savepoint(OperatorState operator) throws Exception {
        this.operator = operator;
        for (OperatorSubtaskState subtask : new TreeMap<>(operator.getSubtaskStates()).values()) {
            if (subtask.hasState()) layout.put("stateful", true);
            subtask.getManagedOperatorState().forEach(this::read);
            for (KeyedStateHandle handle : subtask.getManagedKeyedState()) read((KeyGroupsStateHandle) handle);
        }
        if (!states.isEmpty()) layout.put("states", states);
    }

    /** The key's type, and each state's name and type. */
    Map<String, Object> layout() { return layout; }

    /** The layout, the max parallelism, and the sizes of the whole and of each state. */
    Map<String, Object> measured() {
        Map<String, Object> facts = new LinkedHashMap<>(layout);
        facts.put("parallelism", operator.getParallelism());
        facts.put("maxParallelism", operator.getMaxParallelism());
        facts.put("bytes", operator.getStateSize());
        if (!sizes.isEmpty()) facts.put("sizes", sizes);
        return facts;
    }

    private void read(OperatorStateHandle handle) {
        handle.getStateNameToPartitionOffsets().forEach((name, list) -> {
            states.put(name, "operator state");
            count(name, "entries", list.getOffsets().length);
        });
    }

    private void read(KeyGroupsStateHandle handle) throws Exception {
        var header = new KeyedBackendSerializationProxy<>(LOADER);
        try (var stream = handle.openInputStream()) {
            header.read(new DataInputViewStreamWrapper(stream));
            stream.transferTo(entries);
            for (var group : handle.getGroupRangeOffsets()) {
                if (group.f1 == 0) continue;
                stream.seek(group.f1);
                measure(header.isUsingKeyGroupCompression() ? SnappyStreamCompressionDecorator.INSTANCE.decorateWithCompression(stream) : stream,
                        header.getStateMetaInfoSnapshots());
            }
        }
        layout.put("key", describe(header.getKeySerializerSnapshot().restoreSerializer()));
        for (StateMetaInfoSnapshot state : header.getStateMetaInfoSnapshots()) {
            if (state.getName().startsWith("_timer_state")) continue;
            states.put(state.getName(), describe(state.getTypeSerializerSnapshot(CommonSerializerKeys.VALUE_SERIALIZER).restoreSerializer()));
        }
    }

    /** A key group holds a state's number and then its entries. The top bit of a key says that another number follows. */
    private void measure(InputStream group, List<StateMetaInfoSnapshot> known) throws IOException {
        DataInputStream in = new DataInputStream(group);
        for (int state = in.readUnsignedShort(); state != END_OF_KEY_GROUP; ) {
            String name = known.get(state).getName();
            byte[] key = in.readNBytes(in.readInt());
            count(name, "entries", 1);
            count(name, "keyBytes", key.length);
            count(name, "valueBytes", in.readNBytes(in.readInt()).length);
            if (key[0] < 0) state = in.readUnsignedShort();
        }
    }

    private void count(String state, String what, long amount) {
        sizes.computeIfAbsent(state, name -> new TreeMap<>()).merge(what, amount, Long::sum);
    }

    private static String describe(Object serializer) throws Exception {
        if (serializer instanceof RowDataSerializer) {
            Field types = RowDataSerializer.class.getDeclaredField("types");
            types.setAccessible(true);
            return Arrays.stream((LogicalType[]) types.get(serializer)).map(LogicalType::asSummaryString)
                    .map(type -> type.replaceAll("org\\.apache\\.flink\\.([a-z]+\\.)+|, '\\.\\.\\.'", ""))
                    .collect(Collectors.joining(", ", "(", ")"));
        }
        String name = serializer.getClass().getSimpleName().replace("Serializer", "");
        if (!(((TypeSerializer<?>) serializer).snapshotConfiguration() instanceof CompositeTypeSerializerSnapshot<?, ?> composite)) return name;
        List<String> parts = new ArrayList<>();
        for (TypeSerializerSnapshot<?> part : composite.getNestedSerializerSnapshots()) parts.add(describe(part.restoreSerializer()));
        return name + "<" + String.join(", ", parts) + ">";
    }
}
