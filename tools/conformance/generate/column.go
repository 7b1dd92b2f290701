package generate

import (
	"slices"
	"strings"
)

// A role says what a column is good for.
type role uint

const (
	id      role = 1 << iota // a small integer that other tables have too
	number                   // a measure
	letter                   // a string from "a" to "e"
	text                     // any other string
	flag                     // a boolean
	instant                  // a timestamp that is no time attribute
	rowtime
	proctime
	windowBound
	array
	nested // a row or a map
	unused // no stage picks it

	dimension = id | letter | text | flag
	scalar    = dimension | number | instant
	testable  = id | number | letter | flag
)

// A column is an expression in the query being built, with what is known of its values.
type column struct {
	// slot identifies the column across an edit, which may change its name and its expression.
	slot            string
	name, expr, typ string
	role            role
	low, high       int  // most values lie between these
	values          int  // about how many differ
	nulls           bool // some values really are NULL
	keyPart         uint // its bit in relation.key
	fields          columns
}

type columns []column

func (cs columns) where(keep func(column) bool) columns {
	return slices.DeleteFunc(slices.Clone(cs), func(c column) bool { return !keep(c) })
}

// with returns the columns and nested fields that have one of the roles.
func (cs columns) with(roles role) columns {
	var found columns
	for _, c := range cs {
		if c.role&roles != 0 {
			found = append(found, c)
		}
		for _, field := range c.fields.with(roles) {
			field.slot, field.expr, field.nulls = c.slot+"."+field.slot, c.expr+"."+field.expr, c.nulls
			found = append(found, field)
		}
	}
	return found
}

func (cs columns) has(roles role) bool {
	return len(cs.with(roles)) > 0
}

// preferring returns the columns with the first of the role sets that any column has.
func (cs columns) preferring(sets ...role) columns {
	for _, roles := range sets {
		if found := cs.with(roles); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (cs columns) without(others columns) columns {
	return cs.where(func(c column) bool {
		return !slices.ContainsFunc(others, func(other column) bool { return other.expr == c.expr })
	})
}

func (cs columns) each(change func(*column)) columns {
	cs = slices.Clone(cs)
	for i := range cs {
		change(&cs[i])
	}
	return cs
}

// materialized turns time attributes and window bounds into plain timestamps.
func (cs columns) materialized() columns {
	return cs.where(func(c column) bool { return c.role != proctime }).recast(rowtime|windowBound, instant)
}

// recast gives the columns that have one of the roles another.
func (cs columns) recast(roles, to role) columns {
	return cs.each(func(c *column) {
		if c.role&roles != 0 {
			c.role = to
		}
	})
}

// flat hides nested fields, for the clauses that take only a column's name.
func (cs columns) flat() columns {
	return cs.each(func(c *column) { c.fields = nil })
}

// asKey makes the columns the parts of a new unique key.
func (cs columns) asKey() (columns, uint) {
	bit := uint(1)
	return cs.each(func(c *column) { c.keyPart, bit = bit, bit<<1 }), 1<<len(cs) - 1
}

// groups estimates how many combinations of the columns' values so many rows hold.
func (cs columns) groups(rows int) int {
	product := 1
	for _, c := range cs {
		product = min(product*max(c.values, 1), rows)
	}
	return max(product, 1)
}

func (cs columns) join(part func(column) string) string {
	parts := make([]string, len(cs))
	for i, c := range cs {
		parts[i] = part(c)
	}
	return strings.Join(parts, ", ")
}

func (cs columns) exprs() string { return cs.join(func(c column) string { return c.expr }) }
func (cs columns) names() string { return cs.join(func(c column) string { return c.name }) }

// distinctlyNamed renames the columns whose name an earlier one has.
func (cs columns) distinctlyNamed() columns {
	taken := map[string]bool{}
	return cs.each(func(c *column) {
		for taken[c.name] {
			c.name += "_b"
		}
		taken[c.name] = true
	})
}

func (cs columns) selectList() string {
	return cs.join(func(c column) string {
		if c.expr == c.name || strings.HasSuffix(c.expr, "."+c.name) && strings.Count(c.expr, ".") == 1 {
			return c.expr
		}
		return c.expr + " AS " + c.name
	})
}

func (c column) integer() bool {
	return strings.HasSuffix(c.typ, "INT")
}
