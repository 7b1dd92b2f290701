package flink

import "strings"

// Changelog is the set of row kinds that a stream can carry.
type Changelog uint8

// The row kinds, and their usual combinations.
const (
	Insert Changelog = 1 << iota
	UpdateBefore
	UpdateAfter
	Delete

	Upsert  = Insert | UpdateAfter | Delete
	Retract = Upsert | UpdateBefore
)

// Has reports whether the stream can carry any of the kinds.
func (c Changelog) Has(kinds Changelog) bool { return c&kinds != 0 }

// Updating reports whether a row can be changed or taken back.
func (c Changelog) Updating() bool { return c.Has(^Insert) }

// String spells the set as EXPLAIN does, such as "I,UA,D".
func (c Changelog) String() string {
	var names []string
	for i, name := range [...]string{"I", "UB", "UA", "D"} {
		if c.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}
