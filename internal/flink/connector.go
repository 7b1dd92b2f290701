package flink

// Connector is what the planner needs to know of one value of the 'connector' option.
type Connector struct {
	Name string
	// Source and Sink are nil where the connector cannot be read or written.
	Source func(Table) Source
	Sink   func(Table) Sink
	// Identity lists the options that name the data, such as the topic. Saved offsets belong to their values.
	Identity []string
	// Startup lists the options that say where to begin reading, which a restore ignores.
	Startup []string
}

// Table is the part of a table's definition that a connector's behaviour depends on.
type Table struct {
	Version Version
	// Option returns a WITH option's value, or "".
	Option      func(key string) string
	Keyed       bool // it has a primary key
	Partitioned bool
}

// Source is how a table is read.
type Source struct {
	Changelog Changelog
	// Scan and Lookup say whether it can be read as a stream, and by key in a lookup join.
	Scan, Lookup bool
	Pushes       PushDown
	// Metadata lists the readable metadata keys in the order in which the source emits them.
	Metadata []string
	Runtime
}

// PushDown is a set of tasks that the planner can hand to a source.
type PushDown uint8

// What a source can take over.
const (
	PushProjection PushDown = 1 << iota
	PushNestedProjection
	// PushMetadataProjection lets the planner drop unused metadata columns from a source without PushProjection.
	PushMetadataProjection
	PushWatermark
	PushLimit
	// PushFilter sources apply simple comparisons with constants themselves, so that those leave the plan.
	PushFilter
	// PushFilterHint sources are told of a filter, which stays in the plan.
	PushFilterHint
)

// Has reports whether the source takes over any of the tasks.
func (p PushDown) Has(tasks PushDown) bool { return p&tasks != 0 }

// Sink is how a table is written.
type Sink struct {
	// Accepts is the changelog that the sink asks for. It is not used where AcceptsAny is set.
	Accepts Changelog
	// AcceptsAny sinks take whatever the query produces.
	AcceptsAny bool
	Runtime
}

// Runtime is the chain of operators that a connector adds to the job graph.
type Runtime struct {
	Steps []Step
	// Unmodelled marks Steps as a stand-in: the real operators differ, so IDs from here on cannot be vouched for.
	Unmodelled bool
	// Parallelism is what scan.parallelism or sink.parallelism asks for, or 0.
	Parallelism int
}

// Step is one operator of a connector.
type Step struct {
	// Name is the operator's role, such as "Source", "Writer", "Committer" or "Sink".
	Name string
	// State says what it saves, such as "offsets". It is "" where it saves nothing.
	State string
	// UID is the uid that the connector gives it, or "" where its ID comes from the graph's shape.
	UID string
	// Shuffled steps get their input over the network, so they are not chained to it.
	Shuffled bool
	// Single steps run with parallelism 1.
	Single bool
}
