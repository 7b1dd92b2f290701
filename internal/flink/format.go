package flink

import "strings"

// format is what a value of the 'format' option adds to a connector.
type format struct {
	name      string
	changelog Changelog
	// metadata lists the format's keys as a table names them, in the order in which it emits them.
	metadata []string
}

// formats lists those that carry changes. The JSON ones were checked against flink-json 1.20.1.
var formats = [...]format{
	{"debezium-json", Retract, []string{
		"value.schema", "value.ingestion-timestamp", "value.source.timestamp", "value.source.database",
		"value.source.schema", "value.source.table", "value.source.properties",
	}},
	{"canal-json", Retract, []string{
		"value.database", "value.table", "value.sql-type", "value.pk-names", "value.ingestion-timestamp", "value.event-timestamp",
	}},
	{"maxwell-json", Retract, []string{"value.database", "value.table", "value.primary-key-columns", "value.ingestion-timestamp"}},
	{"ogg-json", Retract, []string{"value.table", "value.primary-keys", "value.ingestion-timestamp", "value.event-timestamp"}},
	{"debezium-avro-confluent", Retract, nil},
}

// format returns the format of the table's values. One that is not listed carries changes if it is named after a CDC tool.
func (t Table) format() format {
	name := t.Option("format")
	if name == "" {
		name = t.Option("value.format")
	}
	for _, f := range formats {
		if f.name == name {
			return f
		}
	}
	for _, tool := range [...]string{"debezium", "canal", "maxwell", "changelog"} {
		if strings.Contains(name, tool) {
			return format{name: name, changelog: Retract}
		}
	}
	return format{name: name, changelog: Insert}
}
