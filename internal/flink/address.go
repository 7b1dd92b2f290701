package flink

// IsAddress reports whether an option of [Connector.Identity] says where a server is, rather than which of its data is meant.
func IsAddress(key string) bool {
	switch key {
	case "properties.bootstrap.servers", "bootstrap.servers", "hostname", "port", "hosts", "url", "jdbc-url",
		"service-url", "zookeeper.quorum", "fenodes", "pd-addresses":
		return true
	}
	return false
}
