// Package flink holds tables of facts about Apache Flink: its versions, options, connectors, formats and functions.
package flink

import (
	"fmt"
	"slices"
	"strings"
)

// Version is a minor release of Flink, or the patch release from which one plans otherwise. Later releases compare greater.
type Version uint8

// The releases that are modelled. The zero Version is none of them.
const (
	V1_18 Version = iota + 1
	V1_19
	V1_20
	V1_20p3
	V2_0
	V2_1
	V2_2
	V2_2p1
	V2_3

	DefaultVersion = V1_20
)

var versionNames = [...]string{
	V1_18: "1.18", V1_19: "1.19", V1_20: "1.20", V1_20p3: "1.20.3", V2_0: "2.0", V2_1: "2.1", V2_2: "2.2", V2_2p1: "2.2.1", V2_3: "2.3",
}

func (v Version) String() string { return versionNames[v] }

// VersionNames lists the modelled releases, oldest first.
func VersionNames() []string { return versionNames[V1_18:] }

// ParseVersion reads "1.20", "1.20.1" or the Kubernetes operator's "v1_20".
func ParseVersion(text string) (Version, error) {
	minor, patch := splitPatch(strings.ReplaceAll(strings.TrimPrefix(text, "v"), "_", "."))
	for i, name := range slices.Backward(VersionNames()) {
		if ownMinor, firstPatch := splitPatch(name); minor == ownMinor && patch >= firstPatch {
			return V1_18 + Version(i), nil
		}
	}
	return 0, fmt.Errorf("unknown Flink version %q: use one of %s", text, strings.Join(VersionNames(), ", "))
}

// splitPatch reads "1.20.3-java17" as "1.20" and 3. A missing patch number is 0.
func splitPatch(dotted string) (minor string, patch int) {
	major, rest, _ := strings.Cut(dotted, ".")
	minor, rest, _ = strings.Cut(rest, ".")
	_, _ = fmt.Sscanf(rest, "%d", &patch)
	return major + "." + minor, patch
}

// Backend is a state backend.
type Backend string

// The state backends.
const (
	RocksDB Backend = "rocksdb"
	HashMap Backend = "hashmap"
	ForSt   Backend = "forst"

	DefaultBackend = RocksDB
)

// ParseBackend reads a value of state.backend.type.
func ParseBackend(text string) (Backend, error) {
	switch backend := Backend(strings.ToLower(text)); backend {
	case RocksDB, HashMap, ForSt:
		return backend, nil
	case "filesystem", "jobmanager": // Flink 1.x names for the heap backend
		return HashMap, nil
	}
	return "", fmt.Errorf("unknown state backend %q: use one of rocksdb, hashmap, forst", text)
}
