package generate

import (
	"slices"
	"strconv"
	"strings"
)

// A relation is a table or a query, with what the next stage must know to stay valid.
type relation struct {
	sql     string
	named   bool     // sql is a name and no query
	ctes    []string // the definitions that sql needs
	columns columns
	rows    int  // about how many reach it before the savepoint
	key     uint // the bits of the columns that are unique together; 0 if none are known

	updating bool
	// ordered says that rows arrive in the same order on every run, and ticking that no two share a
	// row time. Without them, "first" and "last" have no fixed answer.
	ordered, ticking bool
}

// query returns the relation as a whole query.
func (r relation) query() string {
	if len(r.ctes) == 0 {
		return r.sql
	}
	return "WITH " + strings.Join(r.ctes, ",\n") + "\n" + r.sql
}

// selecting builds a query over an opened relation.
func (r relation) selecting(cs columns, clauses ...string) relation {
	return r.selectingWith("", cs, clauses...)
}

// selectingWith also puts a hint or DISTINCT after SELECT.
func (r relation) selectingWith(modifier string, cs columns, clauses ...string) relation {
	cs = cs.distinctlyNamed()
	return r.producing("SELECT "+modifier+cs.selectList(), cs, clauses)
}

func (r relation) selectingAll(clauses ...string) relation {
	return r.producing("SELECT *", r.columns, clauses)
}

func (r relation) producing(head string, cs columns, clauses []string) relation {
	lines := append([]string{head, "FROM " + r.sql}, clauses...)
	r.sql = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
	r.named, r.columns = false, cs
	var kept uint
	for _, c := range cs {
		kept |= c.keyPart
	}
	if kept&r.key != r.key {
		r.key = 0
	}
	return r
}

// beside gives r what holds for any operator that reads both relations.
func (r relation) beside(other relation) relation {
	r.ctes = slices.Clone(r.ctes)
	for _, cte := range other.ctes {
		if !slices.Contains(r.ctes, cte) {
			r.ctes = append(r.ctes, cte)
		}
	}
	r.updating, r.ordered, r.ticking = r.updating || other.updating, false, false
	return r
}

// open makes the relation an item of a FROM clause, and its columns references to that item.
func (s scope) open(r relation, alias string) relation {
	if !r.named {
		r = s.nest(r, oneOf(s, Nesting, "nesting"+alias[:min(len(alias), 1)], "subquery", "subquery", "view", "cte"))
	}
	return r.as(alias)
}

// name gives the relation a name, for the clauses that take no subquery.
func (s scope) name(r relation) relation {
	if r.named {
		return r
	}
	return s.nest(r, oneOf(s, Nesting, "naming", "view", "cte"))
}

func (r relation) as(alias string) relation {
	qualifier := ""
	if alias != "" {
		r.sql, qualifier = r.sql+" AS "+alias, alias+"."
	}
	r.columns = r.columns.each(func(c *column) { c.expr = qualifier + c.name })
	return r
}

func (s scope) nest(r relation, how string) relation {
	switch how {
	case "view":
		r.sql, r.ctes, r.named = s.view(r.query()), nil, true
	case "cte":
		name, _ := s.nameFor("cte", r.sql)
		r.sql, r.ctes, r.named = name, append(slices.Clip(r.ctes), name+" AS "+parenthesized(r.sql)), true
	default:
		r.sql = parenthesized(r.sql)
	}
	return r
}

func (s scope) view(query string) string {
	name, isNew := s.nameFor("v", query)
	if isNew {
		s.views = append(s.views, "CREATE "+s.maybe(Spelling, "temporary", 30, "TEMPORARY ")+"VIEW "+name+" AS\n"+query)
	}
	return name
}

// nameFor gives equal queries one name.
func (s scope) nameFor(prefix, query string) (name string, isNew bool) {
	if name, ok := s.names[prefix+query]; ok {
		return name, false
	}
	name = prefix + "_" + strconv.FormatUint(s.roll("name")%1000, 10)
	for s.taken[name] {
		name += "b"
	}
	s.names[prefix+query], s.taken[name] = name, true
	return name, true
}

func parenthesized(query string) string {
	return "(\n  " + strings.ReplaceAll(query, "\n", "\n  ") + "\n)"
}

// alias names a computed column or a subquery.
func (s scope) alias(stem string) string {
	return stem + strconv.FormatUint(s.roll("alias"+stem)%90+10, 10) + s.maybe(Alias, "rename-"+stem, 0, "_new")
}

// carry chooses the columns that a stage passes on, leaving out those that it has already.
func (s scope) carry(r relation, have columns) columns {
	picked := slices.Clone(have)
	add := func(name string, percent uint64, roles role) {
		if free := r.columns.with(roles).without(picked); len(free) > 0 && s.chance(Columns, "keep-"+name, percent) {
			picked = append(picked, s.pick(Columns, name, free))
		}
	}
	if s.chance(Columns, "keep-key", 70) {
		picked = append(picked, r.columns.where(func(c column) bool { return c.keyPart&r.key != 0 }).without(picked)...)
	}
	add("id", 75, id)
	add("number", 90, number)
	add("label", 55, letter|text)
	add("more", 35, scalar)
	add("nested", 20, nested|array)
	if s.last {
		add("time", 25, rowtime)
	} else {
		add("time", 80, rowtime)
		add("clock", 40, proctime)
	}
	if !picked.has(scalar) {
		picked = append(picked, r.columns.with(scalar)[0])
	}
	return swapped(s, Columns, "reorder", 20, picked...)
}
