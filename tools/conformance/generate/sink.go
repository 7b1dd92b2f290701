package generate

import (
	"slices"
	"strconv"
)

// insert declares a sink that suits the relation, and returns the INSERT into it.
func (s scope) insert(r relation, name string) string {
	if r.named || r.columns.has(proctime) {
		r = s.open(r, "")
		r = r.selecting(r.columns.where(func(c column) bool { return c.role != proctime }))
	}
	key := s.sinkKey(r)
	connector := "debezium-json"
	switch {
	case len(key) > 0:
		connector = oneOf(s, Sink, "connector", "upsert-kafka", "jdbc")
	case !r.updating:
		connector = oneOf(s, Sink, "connector", "json", "jdbc")
	}
	options := connectorOptions(connector, name)
	if s.scaled && (len(key) > 0 || !r.updating) && s.chance(Parallelism, "own-parallelism", 25) {
		options += ", 'sink.parallelism' = '" + strconv.Itoa(oneOf(s, Parallelism, "parallelism", 1, 2)) + "'"
	}
	lines, columnList := s.sinkColumns(r.columns), ""
	if s.chance(Sink, "unfilled-column", 4) {
		r = s.nest(r, "view").as("") // a column list allows no WITH and no *
		r = r.selecting(r.columns)
		lines, columnList = append(lines, "remark STRING"), " ("+r.columns.names()+")"
	}
	if len(key) > 0 {
		lines = append(lines, "PRIMARY KEY ("+key.names()+") NOT ENFORCED")
	}
	s.sinks = append(s.sinks, createTable(name, lines, options))
	return "INSERT INTO " + name + columnList + "\n" + r.query()
}

func (s scope) sinkColumns(cs columns) []string {
	widens := s.chance(Sink, "widens", 10)
	lines := make([]string, len(cs))
	for i, c := range cs {
		if widens && c.typ == "INT" {
			c.typ = "BIGINT"
		}
		lines[i] = c.name + " " + c.typ
	}
	return lines
}

// sinkKey returns a primary key under which the sink's final contents are the same on every run.
func (s scope) sinkKey(r relation) columns {
	if !r.updating && !s.chance(Sink, "keyed", 15) || r.updating && s.chance(Sink, "retracts", 8) {
		return nil
	}
	key := r.columns.where(func(c column) bool { return c.keyPart&r.key != 0 })
	plain := r.columns.where(func(c column) bool { return c.role&dimension != 0 && !c.nulls })
	switch {
	case (r.ordered || s.job.PlanOnly) && len(plain) > 0 && (len(key) == 0 || s.chance(Sink, "other-key", 12)):
		key = s.pickSome(Sink, "key", oneOf(s, Sink, "keys", 1, 2), plain)
	case len(key) == 0 && s.chance(fixed, "whole-row", 60):
		key = r.columns
	}
	if slices.ContainsFunc(key, func(c column) bool { return c.nulls || c.role&(nested|array) != 0 }) {
		return nil
	}
	return swapped(s, Sink, "key-order", 10, key...)
}
