package flink

// Behaviour is something that only some releases of Flink do.
type Behaviour uint8

// The differences between releases. No other code compares versions.
const (
	// RocksDBMigratesTTL: turning a TTL on or off restores on RocksDB.
	RocksDBMigratesTTL Behaviour = iota
	// HeapMigratesTTL: turning a TTL on or off restores on the heap backend.
	HeapMigratesTTL
	// ISODurations: a duration may be written as PT1H.
	ISODurations
	// StateTTLHints: the STATE_TTL hint exists.
	StateTTLHints
)

// releases is a range of versions. A zero bound is open.
type releases struct{ since, until Version }

var behaviours = [...]releases{
	RocksDBMigratesTTL: {since: V2_1},
	HeapMigratesTTL:    {since: V2_2},
	ISODurations:       {since: V2_0},
	StateTTLHints:      {since: V1_19},
}

// Has reports whether the release behaves so.
func (v Version) Has(b Behaviour) bool {
	r := behaviours[b]
	return v >= r.since && (r.until == 0 || v <= r.until)
}

// MigratesTTL reports whether state restores after its TTL was turned on or off.
func (v Version) MigratesTTL(backend Backend) bool {
	return backend == RocksDB && v.Has(RocksDBMigratesTTL) || backend == HashMap && v.Has(HeapMigratesTTL)
}
