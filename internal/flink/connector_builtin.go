package flink

import "strings"

func fileSource(t Table) Source {
	s := Source{
		Changelog: t.format().changelog, Scan: true, Bounded: !t.has("source.monitor-interval"),
		Pushes:   PushProjection | PushLimit | PushFilterHint,
		Metadata: []string{"file.path", "file.name", "file.size", "file.modification-time"}, Runtime: Runtime{Steps: splitReader},
	}
	if t.Partitioned {
		s.Pushes |= PushPartitions
	}
	return s
}

func fileSink(t Table) Sink {
	apart := !t.Version.Has(OperatorsChainByDefault)
	steps := []Step{{Name: "FileWriter", State: "open files", Shuffled: t.Partitioned && t.is("sink.shuffle-by-partition.enable", "true")}}
	if t.is("auto-compaction", "true") {
		steps = append(steps,
			Step{Name: "CompactCoordinator", State: "files to compact", Single: true, Shuffled: apart},
			Step{Name: "Compactor", State: "files to delete", Shuffled: true})
	}
	if t.Partitioned && t.has("sink.partition-commit.policy.kind") {
		steps = append(steps, Step{Name: "PartitionCommitter", State: "pending partitions", Single: true, Shuffled: apart})
	}
	end := discardingStep(t)
	end.Single = true
	return Sink{Accepts: t.format().changelog, OwnParallelism: true, Runtime: sinkOf(t, append(steps, end))}
}

// discardingStep is a sink that writes nothing.
func discardingStep(t Table) Step {
	if t.Version.Has(UnifiedDiscardingSinks) {
		return plainWriter[0]
	}
	return sinkFunction[0]
}

func blackholeSink(t Table) Sink {
	step := discardingStep(t)
	return Sink{Accepts: Upsert, Function: !step.Yields, Runtime: Runtime{Steps: []Step{step}}}
}

func printSink(t Table) Sink {
	return Sink{AcceptsAny: true, Function: true, Runtime: sinkOf(t, sinkFunction)}
}

func datagenSource(t Table) Source {
	s := Source{
		Changelog: Insert, Scan: true, Pushes: PushLimit, Bounded: t.has("number-of-rows"),
		Runtime: Runtime{Steps: legacyReader, Parallelism: t.number("scan.parallelism")},
	}
	sequence := t.Options != nil && hasSequence(t)
	if sequence || t.Options == nil {
		s.Steps = []Step{{Name: "Source", State: "sequence positions", Legacy: true}}
	}
	s.Bounded = s.Bounded || sequence
	return s
}

// hasSequence reports whether a datagen field counts up, which is all that the source saves.
func hasSequence(t Table) bool {
	for key, value := range t.Options {
		if strings.HasSuffix(key, ".kind") && value == "sequence" {
			return true
		}
	}
	return false
}

func fakerSource(t Table) Source {
	return Source{
		Changelog: Insert, Scan: true, Lookup: true, Pushes: PushLimit, Bounded: t.has("number-of-rows"),
		Runtime: Runtime{Steps: []Step{{Name: "Source", State: "row count"}, {Name: "Generator"}}},
	}
}
