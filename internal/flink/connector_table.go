package flink

// LookupConnector returns the connector of that name, or nil if it is not known.
func LookupConnector(name string) *Connector {
	for i := range connectors {
		if connectors[i].Name == name {
			return &connectors[i]
		}
	}
	return nil
}

var connectors = [...]Connector{}
