// Package mysql replays MySQL and MariaDB dumps and migrations to the tables that they
// leave, and compares two such schemas.
//
// TiDB's parser reads each column, key and ALTER clause on its own. That gives every one a
// position, which TiDB's tree lacks, and keeps a clause that it refuses from costing the table.
package mysql

import (
	"slices"
	"strings"

	"github.com/pingcap/tidb/pkg/parser"

	"flinklint/sqlparse"
)

// Place is a range of bytes in the script that was given to [Schema.Apply] under that number.
type Place struct {
	Script int
	sqlparse.Span
}

// TableName names a table. Database is empty where the scripts do not say.
type TableName struct{ Database, Table string }

func (n TableName) String() string { return strings.TrimPrefix(n.Database+"."+n.Table, ".") }

// Schema is what a sequence of scripts leaves. Make one with [NewSchema].
type Schema struct {
	database string // where each script starts
	parser   *parser.Parser
	tables   map[TableName]*table
	removed  map[TableName]removal[TableName]
	unread   []unread
}

// NewSchema returns an empty schema whose scripts run in the given database, which may be "".
func NewSchema(database string) *Schema {
	return &Schema{database: database, parser: parser.New(), tables: map[TableName]*table{}, removed: map[TableName]removal[TableName]{}}
}

// removal is how a table or a column lost its name. Unless it was renamed, it was dropped.
type removal[Name comparable] struct {
	at        Place
	renamedTo Name
	// presumed says that no script created it, so it is taken to be older than they are.
	presumed bool
}

// unread is a clause that could change a table, and was not understood.
type unread struct {
	table TableName
	at    Place
	text  string
}

// table keeps its columns by lower-case name, as MySQL ignores their case.
type table struct {
	at      Place
	columns map[string]*column
	removed map[string]removal[string]
	key     []string
	keyAt   Place
	// partial marks a table of which the scripts do not show every column. presumed holds
	// the columns that it must have had, because a script changed them.
	partial  bool
	presumed map[string]*column
}

func newTable(at Place, partial bool) *table {
	return &table{at: at, partial: partial, columns: map[string]*column{}, removed: map[string]removal[string]{}, presumed: map[string]*column{}}
}

type column struct {
	name     string
	dataType Type
	at       Place
}

// existing returns a column that a script takes to exist, or nil if it is known not to.
func (t *table) existing(name string) *column {
	id := strings.ToLower(name)
	if _, gone := t.removed[id]; t.columns[id] == nil && t.partial && !gone {
		t.columns[id], t.presumed[id] = &column{name: name}, &column{name: name}
	}
	return t.columns[id]
}

// add adds a column. One that is there already comes from a dump that is newer than the migration.
func (t *table) add(added column) {
	if id := strings.ToLower(added.name); t.columns[id] == nil {
		t.columns[id] = &added
	}
}

func (t *table) remove(name string, r removal[string]) {
	delete(t.columns, strings.ToLower(name))
	t.removed[strings.ToLower(name)] = r
}

func (t *table) drop(name string, at Place) {
	if t.existing(name) == nil {
		return
	}
	t.remove(name, removal[string]{at: at})
	if i := t.keyIndex(name); i >= 0 {
		t.setKey(slices.Delete(t.key, i, i+1), at)
	}
}

func (t *table) rename(c *column, to string, at Place) {
	if c.name == to {
		return
	}
	if i := t.keyIndex(c.name); i >= 0 {
		t.key[i] = to
	}
	t.remove(c.name, removal[string]{at: at, renamedTo: to})
	c.name, t.columns[strings.ToLower(to)] = to, c
}

func (t *table) keyIndex(name string) int {
	return slices.IndexFunc(t.key, func(part string) bool { return strings.EqualFold(part, name) })
}

func (t *table) setKey(columns []string, at Place) { t.key, t.keyAt = columns, at }

// copyAt returns the table that CREATE TABLE ... LIKE makes of t.
func (t *table) copyAt(at Place) *table {
	copied := newTable(at, t.partial)
	copied.setKey(slices.Clone(t.key), at)
	for _, c := range t.columns {
		copied.add(column{c.name, c.dataType, at})
	}
	return copied
}

// existing returns a table that a script takes to exist.
func (s *Schema) existing(name TableName, at Place) *table {
	if s.tables[name] == nil {
		s.tables[name] = newTable(at, true)
	}
	return s.tables[name]
}

func (s *Schema) remove(name TableName, r removal[TableName]) {
	r.presumed = s.existing(name, r.at).partial
	delete(s.tables, name)
	s.removed[name] = r
}

func (s *Schema) rename(from, to TableName, at Place) {
	t := s.existing(from, at)
	s.remove(from, removal[TableName]{at: at, renamedTo: to})
	s.tables[to] = t
}
