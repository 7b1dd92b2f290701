package config

import "flinklint/internal/flink"

// Options is the configuration that holds for one path. It must not be modified.
type Options struct {
	// Rules maps a rule's ID to "error", "warning", "note" or "off". Its span is that of the ID.
	Rules map[string]Sourced[string]
	// Connectors holds the declared connectors by name.
	Connectors map[string]*flink.Connector
}
