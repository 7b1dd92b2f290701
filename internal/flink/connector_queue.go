package flink

import "slices"

var (
	kafkaMetadata  = []string{"topic", "partition", "headers", "leader-epoch", "offset", "timestamp", "timestamp-type"}
	pulsarMetadata = []string{"topic", "message_size", "producer_name", "message_id", "publish_time", "event_time", "properties"}
)

// withFormat puts the format's metadata keys before the connector's.
func withFormat(f format, own []string) []string {
	if f.metadata == nil {
		return own
	}
	return slices.Concat(f.metadata, own)
}

func kafkaSource(t Table) Source {
	f := t.format()
	s := Source{
		Changelog: f.changelog, Scan: true, Pushes: PushWatermark, Metadata: withFormat(f, kafkaMetadata),
		Bounded: t.has("scan.bounded.mode") && !t.is("scan.bounded.mode", "unbounded"), Runtime: Runtime{Steps: offsetReader},
	}
	if t.Version.Has(KafkaScanParallelism) {
		s.Parallelism = t.number("scan.parallelism")
	}
	return s
}

func upsertKafkaSource(t Table) Source {
	s := kafkaSource(t)
	s.Changelog = UpdateAfter | Delete
	return s
}

func kafkaSink(t Table) Sink {
	transactional := t.is("sink.delivery-guarantee", "exactly-once") || t.is("sink.semantic", "exactly-once")
	return Sink{
		Accepts: t.format().changelog,
		Runtime: sinkOf(t, committingWriter(transactional)),
	}
}

func upsertKafkaSink(t Table) Sink {
	s := kafkaSink(t)
	s.Accepts = Upsert
	s.OwnParallelism = t.number("sink.buffer-flush.max-rows") > 0
	return s
}

// kinesisSource tells the two generations apart by their options: only the one from 5.0 on takes a stream's ARN.
func kinesisSource(t Table) Source {
	return Source{
		Changelog: t.format().changelog, Scan: true, Pushes: metadataPushDown(t), Metadata: []string{"timestamp", "sequence-number", "shard-id"},
		Runtime: Runtime{Steps: []Step{{Name: "Source", State: "sequence numbers", Legacy: !t.has("stream.arn")}}},
	}
}

func kinesisSink(t Table) Sink {
	return Sink{Accepts: t.format().changelog, Runtime: Runtime{Steps: bufferedWriter}}
}

func pulsarSource(t Table) Source {
	f := t.format()
	return Source{
		Changelog: f.changelog, Scan: true, Pushes: metadataPushDown(t), Metadata: withFormat(f, pulsarMetadata), Runtime: Runtime{Steps: offsetReader},
		Bounded: t.has("source.stop.at-message-id") || t.has("source.stop.after-message-id") || t.has("source.stop.at-publish-time"),
	}
}

func upsertPulsarSource(t Table) Source {
	s := pulsarSource(t)
	s.Changelog = UpdateAfter | Delete
	return s
}

func pulsarSink(t Table) Sink {
	transactional := t.is("pulsar.sink.deliveryGuarantee", "exactly-once")
	return Sink{Accepts: t.format().changelog, Runtime: Runtime{Steps: committingWriter(transactional)}}
}

func upsertPulsarSink(t Table) Sink {
	s := pulsarSink(t)
	s.Accepts = Upsert
	return s
}
