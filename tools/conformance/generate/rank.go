package generate

import (
	"fmt"
	"slices"
	"strconv"
)

// ranked numbers the rows of an opened relation in a subquery, and keeps the first n of each partition.
func (s scope) ranked(r relation, cs columns, partition, order string, n int) relation {
	if partition != "" {
		partition = "PARTITION BY " + partition + " "
	}
	rank := column{slot: s.path + "/rank", name: s.alias("rn"), typ: "BIGINT", role: unused}
	rank.expr = "ROW_NUMBER() OVER (" + partition + "ORDER BY " + order + ")"
	inner := r.selecting(append(slices.Clip(cs), rank), s.in("before").where(20, r.columns))
	outer := s.in("outer").open(inner, "")
	limit := fmt.Sprintf(oneOf(s, Spelling, "limit", "%[1]s <= %[2]d", "%[1]s <= %[2]d", "%[1]s < %[3]d"), rank.name, n, n+1)
	if n == 1 {
		limit = rank.name + oneOf(s, Spelling, "first", " = 1", " = 1", " <= 1")
	}
	kept := outer.columns[:len(cs)]
	where := s.in("after").where(10, kept, limit)
	if s.chance(Columns, "shows-rank", uint64(min(n-1, 1)*40+10)) {
		return outer.selectingAll(where)
	}
	return outer.selecting(kept, where)
}

func (s scope) deduplicate(r relation) relation {
	r = s.open(r, "")
	keys, key := s.keys(r, 1, 1, 2).asKey()
	order := "PROCTIME()"
	byRowtime := r.columns.has(rowtime) && (!r.ordered || s.chance(fixed, "by-rowtime", 55))
	if byRowtime {
		order = r.columns.with(rowtime)[0].expr
	} else if r.columns.has(proctime) {
		order = r.columns.with(proctime)[0].expr
	}
	keepsLast := s.chance(Ranking, "keeps-last", 55)
	cs := s.carry(r.keyless(), keys)
	r.key, r.rows, r.updating = key, keys.groups(r.rows), r.updating || keepsLast || byRowtime
	return s.ranked(r, cs, s.keyList(keys), order+s.direction(keepsLast), 1).settled()
}

func (r relation) keyless() relation {
	r.key, r.columns = 0, r.columns.each(func(c *column) { c.keyPart = 0 })
	return r
}

// settled forgets the time attributes of an updating relation, which no stage can use.
func (r relation) settled() relation {
	if r.updating {
		r.columns = r.columns.recast(rowtime, instant)
	}
	return r
}

func (s scope) direction(descending bool) string {
	if descending {
		return " DESC"
	}
	return s.maybe(Spelling, "asc", 40, " ASC")
}

// sortOrder sorts by a measure. Where ties would be broken by chance, it sorts by all that is kept.
func (s scope) sortOrder(r relation, kept columns) (string, columns) {
	by := s.pick(Ranking, "by", r.columns.preferring(number, scalar))
	order := by.expr + s.direction(s.chance(Ranking, "descending", 70))
	if r.ordered || s.job.PlanOnly {
		return order, kept
	}
	kept = kept.materialized().where(func(c column) bool { return c.role&scalar != 0 })
	if len(kept) == 0 {
		kept = columns{by}
	}
	if rest := kept.without(columns{by}); len(rest) > 0 {
		order += ", " + rest.exprs()
	}
	return order, kept
}

func (s scope) topN(r relation) relation {
	r = s.open(r, "")
	keys := s.keys(r, 1, 1, 1, 2, 0)
	if !s.job.PlanOnly && keys.groups(r.rows) == r.rows { // partitions of one row would rank nothing
		keys = keys[min(len(keys), 1):]
	}
	order, cs := s.sortOrder(r, s.carry(r, keys).materialized())
	n := oneOf(s, Bound, "n", 1, 2, 3, 3, 5)
	r.rows, r.updating = min(r.rows, keys.groups(r.rows)*n), true
	return s.ranked(r, cs, s.keyList(keys), order, n)
}

func (s scope) limit(r relation) relation {
	r = s.open(r, "")
	cs := s.carry(r, nil).materialized()
	r.rows = oneOf(s, Bound, "n", 10, 20)
	limit := "LIMIT " + strconv.Itoa(r.rows)
	if s.job.PlanOnly && s.chance(fixed, "unsorted", 25) {
		return r.selecting(cs, limit)
	}
	order, cs := s.sortOrder(r, cs)
	r.updating = true
	return r.selecting(cs, s.where(20, r.columns), "ORDER BY "+order, limit+s.maybe(Bound, "offset", 10, " OFFSET 2"))
}

func (s scope) temporalSort(r relation) relation {
	r = s.open(r, "")
	time := r.columns.with(rowtime)[:1]
	order := time.exprs() + s.maybe(Ranking, "tie-break", 30, ", "+s.pick(Ranking, "by", r.columns.with(scalar)).expr)
	return r.selecting(s.carry(r, time), s.where(25, r.columns), "ORDER BY "+order)
}

func (s scope) match(r relation) relation {
	r = s.name(r).as("")
	r.columns = r.columns.flat()
	keys, by := s.keys(r, 1), s.pick(Expression, "by", r.columns.with(number))
	keys = keys.with(dimension)
	next := "b" + s.maybe(Shape, "variable", 0, "2")
	first, last := by, by
	first.slot, first.name, first.keyPart = s.path+"/first", s.alias("first_v"), 0
	last.slot, last.name, last.keyPart = s.path+"/last", s.alias("last_v"), 0
	clause := "MATCH_RECOGNIZE " + parenthesized(fmt.Sprintf(
		"PARTITION BY %s ORDER BY %s\nMEASURES a.%[3]s AS %[4]s, LAST(%[5]s.%[3]s) AS %[6]s\nAFTER MATCH SKIP %[7]s\nPATTERN (a %[5]s%[8]s)%[9]s\nDEFINE %[5]s AS %[5]s.%[3]s %[10]s a.%[3]s",
		keys.exprs(), s.timeAttribute(r).expr, by.expr, first.name, next, last.name,
		oneOf(s, Bound, "skip", "PAST LAST ROW", "TO NEXT ROW"), oneOf(s, Bound, "quantifier", "", "", "{2}"),
		s.maybe(Bound, "within", 40, " WITHIN "+interval(10, "MINUTE")), oneOf(s, Filter, "comparison", ">", "<")))
	r.sql, r.key, r.rows, r.ordered = r.sql+" "+clause, 0, r.rows/3+1, false
	r.columns = append(keys, first, last).each(func(c *column) { c.expr = c.name })
	return r.selecting(r.columns)
}
