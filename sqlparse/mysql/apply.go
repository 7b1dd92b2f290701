package mysql

import (
	"maps"
	"slices"
	"strings"
)

// script is one text being applied.
type script struct {
	*Schema
	number  int
	current string // the database in use
}

// Apply runs a script's CREATE, ALTER, DROP and RENAME TABLE, and passes over its other statements.
// The places of what it defines carry the given number.
func (s *Schema) Apply(number int, text string) {
	run := script{s, number, s.database}
	for statement := range statements(text) {
		run.statement(statement)
	}
}

func (s *script) place(t tokens) Place { return Place{s.number, t.span()} }

func (s *script) statement(whole tokens) {
	t := whole
	switch {
	case t.accept("USE"):
		s.current = databaseName(t.name())
	case t.accept("CREATE", "TABLE"), t.accept("CREATE", "OR", "REPLACE", "TABLE"):
		s.create(whole, t)
	case t.accept("ALTER"):
		if t.skip("ONLINE", "IGNORE"); t.accept("TABLE") {
			s.alter(whole, t)
		}
	case t.accept("DROP", "TABLE"), t.accept("DROP", "TABLES"):
		s.dropTables(s.place(whole), t)
	case t.accept("DROP", "DATABASE"), t.accept("DROP", "SCHEMA"):
		s.dropDatabase(s.place(whole), t)
	case t.accept("DROP", "INDEX", "`PRIMARY`", "ON"):
		s.existing(s.tableName(&t), s.place(whole)).setKey(nil, s.place(whole))
	case t.accept("RENAME", "TABLE"), t.accept("RENAME", "TABLES"):
		t.accept("IF", "EXISTS")
		for _, item := range t.items() {
			at, from := s.place(item), s.tableName(&item)
			item.skip("TO")
			s.rename(from, s.tableName(&item), at)
		}
	}
}

// databaseName makes a database that is a placeholder an unknown one.
func databaseName(name string) string {
	if strings.Contains(name, "${") {
		return ""
	}
	return name
}

func (s *script) tableName(t *tokens) TableName {
	first := t.name()
	if t.accept(".") {
		return TableName{databaseName(first), t.name()}
	}
	return TableName{s.current, first}
}

func (s *script) create(whole, t tokens) {
	keep := t.accept("IF", "NOT", "EXISTS")
	name := s.tableName(&t)
	if keep && s.tables[name] != nil {
		return
	}
	at := s.place(whole[:len(whole)-len(t)])
	if t.accept("LIKE") || t.accept("(", "LIKE") {
		s.tables[name] = s.existing(s.tableName(&t), at).copyAt(at)
		return
	}
	created := newTable(at, slices.ContainsFunc(t, func(tok token) bool { return strings.EqualFold(tok.text, "SELECT") }))
	s.tables[name] = created
	body := t.group()
	if body == nil && !created.partial {
		created.partial = true
		s.unread = append(s.unread, unread{name, at, whole.String()})
	}
	if !body.at("SELECT") {
		for _, element := range body.items() {
			s.clause(name, "ADD", element, s.place(element))
		}
	}
}

func (s *script) alter(whole, t tokens) {
	t.accept("IF", "EXISTS")
	name := s.tableName(&t)
	s.existing(name, s.place(whole[:len(whole)-len(t)]))
	t.skip("NOWAIT")
	for _, clause := range t.items() {
		at := s.place(clause)
		if !clause.at("ADD", "DROP", "MODIFY", "CHANGE", "RENAME") {
			continue
		}
		verb := strings.ToUpper(clause.name())
		if verb == "RENAME" && !clause.at("COLUMN", "INDEX", "KEY") {
			clause.skip("TO", "AS")
			to := s.tableName(&clause)
			s.rename(name, to, at)
			name = to
		} else {
			s.clause(name, verb, clause, at)
		}
	}
}

func (s *script) dropTables(at Place, t tokens) {
	ifExists := t.accept("IF", "EXISTS")
	for _, item := range t.items() {
		if name := s.tableName(&item); s.tables[name] != nil || !ifExists {
			s.remove(name, removal[TableName]{at: at})
		}
	}
}

func (s *script) dropDatabase(at Place, t tokens) {
	t.accept("IF", "EXISTS")
	database := t.name()
	for _, name := range slices.Collect(maps.Keys(s.tables)) {
		if name.Database == database {
			s.remove(name, removal[TableName]{at: at})
		}
	}
}
