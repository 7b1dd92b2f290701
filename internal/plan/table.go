package plan

import (
	"time"

	"flinklint/internal/catalog"
	"flinklint/internal/datatype"
	"flinklint/internal/flink"
	"flinklint/internal/source"
)

// Table is a table as one statement reads or writes it.
type Table struct {
	// Name is the last part of FullName, which has the catalog and database too.
	Name, FullName string
	// Def is nil where the repository has no DDL for the table.
	Def *catalog.Table
	// Connector is nil where it is not known.
	Connector *flink.Connector
	// Hints holds the options of an OPTIONS hint, which override those of Def.
	Hints []Option
	// Columns lists the stored columns: physical ones, then metadata.
	Columns []Column
	// PrimaryKey holds indexes into Columns, in the order declared.
	PrimaryKey []int
	// KeySpan is the PRIMARY KEY clause.
	KeySpan source.Span
}

// Option is a connector option. Its value can be a secret.
type Option struct {
	Key, Value string
	Span       source.Span
}

// Column is a stored column of a table.
type Column struct {
	Name string
	Type datatype.Type
	// Metadata is the key of a metadata column, else "".
	Metadata string
	Span     source.Span
}

// Rest names the column that stands for all those columns of a table without DDL that the job does not name.
const Rest = "*"

// TTLHint is one entry of a STATE_TTL hint.
type TTLHint struct {
	Duration time.Duration
	// Text is the value as written.
	Text string
	Span source.Span
}
