package flink

import (
	"strconv"
	"strings"
)

// Options holds the settings that shape a job's operators.
type Options struct {
	Version Version
	// MiniBatch buffers rows before stateful operators, and TwoPhase lets an aggregate start before its shuffle.
	MiniBatch, TwoPhase bool
	// SplitDistinct spreads DISTINCT values over Buckets, and Incremental merges the middle steps of that.
	SplitDistinct, Incremental bool
	Buckets                    int
	// ReuseSubPlans, ReuseSources and ReuseSinks let equal parts of a plan run once.
	ReuseSubPlans, ReuseSources, ReuseSinks bool
	// UnionEndsBlock lets a shared view end in UNION ALL.
	UnionEndsBlock bool
	// DeltaJoins lets Flink replace a join of indexed tables with lookups.
	DeltaJoins bool
	// PushFilters lets sources take over conditions.
	PushFilters bool
	// DuplicateChanges normalizes CDC sources, whose events may come twice.
	DuplicateChanges bool
	// Materialize and KeyedShuffle are "AUTO", "FORCE" or "NONE".
	Materialize, KeyedShuffle string
	// EnforceLengths and EnforceNested widen what a sink checks.
	EnforceLengths, EnforceNested bool
	InsertTimestamps              bool
	// EarlyOrLateFire lets a group window emit updates.
	EarlyOrLateFire bool
	Chaining        bool
	// ChainAcrossMaxParallelism lets operators chain although their max parallelism differs.
	ChainAcrossMaxParallelism bool
	// Parallelism is the job's default, or 0 where that is left to the cluster.
	Parallelism int
	// StableUIDs gives each operator a uid from its place in the plan, as a compiled plan does.
	StableUIDs bool
	// Unmodelled lists the options that are on, and whose effect on the plan is not known.
	Unmodelled []UnmodelledOption
	// Unsettled lists the options whose value is a placeholder. They are read as their default.
	Unsettled []string
}

// UnmodelledOption is an option that changes how some operators are planned, in a way that is not modelled.
type UnmodelledOption struct {
	Key string
	// Operator is Flink's name for the kind of operator that it affects, or "" for all.
	Operator string
	off      string
}

var unmodelledOptions = [...]UnmodelledOption{
	{"table.optimizer.join-reorder-enabled", "Join", "FALSE"},
	{"table.optimizer.multi-join.enabled", "Join", "FALSE"},
	{"table.optimizer.delta-join.strategy", "Join", "AUTO NONE"},
	{"table.optimizer.non-deterministic-update.strategy", "LookupJoin", "IGNORE"},
	{"table.exec.async-lookup.key-ordered-enabled", "LookupJoin", "FALSE"},
	{"table.exec.sink.upsert-materialize-strategy.type", "SinkMaterializer", "LEGACY"},
	{"table.optimizer.reuse-optimize-block-with-digest-enabled", "", "FALSE"},
	{"table.exec.async-state.enabled", "", "FALSE"},
	{"table.exec.legacy-transformation-uids", "", "FALSE"},
}

// TTLKeys are the options that set a job's state TTL: Flink's own, then Confluent's.
var TTLKeys = []string{"table.exec.state.ttl", "sql.state-ttl"}

// Templated reports whether a value holds a placeholder that was not filled in.
func Templated(value string) bool { return strings.Contains(value, "{") }

// ReadOptions reads a job's settings. The function returns an option's value, or "" if it is not set.
func ReadOptions(v Version, setting func(key string) string) *Options {
	o := &Options{Version: v}
	r := optionReader{o, setting}
	o.MiniBatch = r.flag("table.exec.mini-batch.enabled", false)
	o.TwoPhase = r.word("table.optimizer.agg-phase-strategy", "AUTO") != "ONE_PHASE"
	o.SplitDistinct = r.flag("table.optimizer.distinct-agg.split.enabled", false)
	o.Buckets = r.number("table.optimizer.distinct-agg.split.bucket-num", 1024)
	o.Incremental = r.flag("table.optimizer.incremental-agg-enabled", true)
	o.ReuseSubPlans = r.flag("table.optimizer.reuse-sub-plan-enabled", true)
	o.ReuseSources = o.ReuseSubPlans && r.flag("table.optimizer.reuse-source-enabled", true)
	o.ReuseSinks = o.ReuseSubPlans && v.Has(ReusesSinks) && r.flag("table.optimizer.reuse-sink-enabled", true)
	o.UnionEndsBlock = r.flag("table.optimizer.union-all-as-breakpoint-enabled", true)
	o.DeltaJoins = v.Has(DeltaJoins) && r.word("table.optimizer.delta-join.strategy", "AUTO") != "NONE"
	o.PushFilters = r.flag("table.optimizer.source.predicate-pushdown-enabled", true)
	o.DuplicateChanges = r.flag("table.exec.source.cdc-events-duplicate", false)
	o.Materialize = r.word("table.exec.sink.upsert-materialize", "AUTO")
	o.KeyedShuffle = r.word("table.exec.sink.keyed-shuffle", "AUTO")
	o.EnforceLengths = r.word("table.exec.sink.type-length-enforcer", "IGNORE") != "IGNORE"
	o.EnforceNested = r.word("table.exec.sink.nested-constraint-enforcer", "IGNORE") != "IGNORE"
	o.InsertTimestamps = r.word("table.exec.sink.rowtime-inserter", "ENABLED") != "DISABLED"
	o.EarlyOrLateFire = r.flag("table.exec.emit.early-fire.enabled", false) || r.flag("table.exec.emit.late-fire.enabled", false)
	o.Chaining = r.flag("pipeline.operator-chaining.enabled", r.flag("pipeline.operator-chaining", true))
	o.ChainAcrossMaxParallelism = r.flag("pipeline.operator-chaining.chain-operators-with-different-max-parallelism", true)
	o.Parallelism = r.number("table.exec.resource.default-parallelism", r.number("parallelism.default", 0))
	o.StableUIDs = r.word("table.exec.uid.generation", "PLAN_ONLY") == "ALWAYS"
	for _, option := range unmodelledOptions {
		if value := r.word(option.Key, ""); !strings.Contains(option.off, value) {
			o.Unmodelled = append(o.Unmodelled, option)
		}
	}
	return o
}

type optionReader struct {
	*Options
	setting func(key string) string
}

func (r optionReader) word(key, otherwise string) string {
	switch value := r.setting(key); {
	case Templated(value):
		r.Unsettled = append(r.Unsettled, key)
	case value != "":
		return strings.ToUpper(strings.TrimSpace(value))
	}
	return otherwise
}

func (r optionReader) flag(key string, otherwise bool) bool {
	value := r.word(key, "")
	return value == "TRUE" || value == "" && otherwise
}

func (r optionReader) number(key string, otherwise int) int {
	if n, err := strconv.Atoi(r.word(key, "")); err == nil && n > 0 {
		return n
	}
	return otherwise
}
