package rewrite

import (
	"slices"

	"flinklint/internal/flink"
	"flinklint/internal/plan"
)

// narrowest stops a join from padding a side whose nulls the conditions above would drop anyway.
func narrowest(t plan.JoinType, where []*plan.Expr, width int, v flink.Version) plan.JoinType {
	if !t.PadsSide(0) && !t.PadsSide(1) {
		return t
	}
	var pads [2]bool
	for side := range pads {
		isNull := func(column int) bool { return column >= width == (side == 1) }
		pads[side] = t.PadsSide(side) && !slices.ContainsFunc(where, func(condition *plan.Expr) bool {
			return rejectsNulls(condition, isNull) && (v.Has(flink.SeesThroughRanges) || !partOfRange(condition, where) && !holdsRange(condition))
		})
	}
	switch pads {
	case [2]bool{true, true}:
		return plan.FullJoin
	case [2]bool{true, false}:
		return plan.RightJoin
	case [2]bool{false, true}:
		return plan.LeftJoin
	}
	return plan.InnerJoin
}

// rejectsNulls reports whether Flink can tell that a condition is not true when those columns are null.
func rejectsNulls(condition *plan.Expr, isNull func(int) bool) bool {
	if condition.Is("IS NOT NULL") {
		return nullWith(condition.Args[0], isNull)
	}
	return nullWith(condition, isNull)
}

func nullWith(e *plan.Expr, isNull func(int) bool) bool {
	null := func(arg *plan.Expr) bool { return nullWith(arg, isNull) }
	switch {
	case e.Kind == plan.Ref:
		return isNull(e.Index)
	case e.Kind != plan.Call || e.UDF != nil:
		return false
	case e.Op == "AND" || e.Op == "OR":
		return !slices.ContainsFunc(e.Args, func(arg *plan.Expr) bool { return !null(arg) })
	}
	f := flink.LookupFunction(e.Op)
	return (e.Op == plan.OpCast || f != nil && f.Strict) && slices.ContainsFunc(e.Args, null)
}

// partOfRange reports whether Flink holds a condition as a set of ranges, as it does IN lists and BETWEEN.
func partOfRange(condition *plan.Expr, where []*plan.Expr) bool {
	subject := rangeSubject(condition)
	return subject != nil && (condition.Is("OR") || slices.ContainsFunc(where, func(other *plan.Expr) bool {
		return other != condition && rangeSubject(other) != nil && rangeSubject(other).Equal(subject)
	}))
}

// holdsRange reports whether one of the terms of an AND or an OR is part of a range.
func holdsRange(condition *plan.Expr) bool {
	return (condition.Is("AND") || condition.Is("OR")) && slices.ContainsFunc(condition.Args, func(term *plan.Expr) bool {
		return partOfRange(term, condition.Args) || holdsRange(term)
	})
}

// rangeSubject returns what a condition compares with literals, and with nothing else, or nil.
func rangeSubject(condition *plan.Expr) *plan.Expr {
	switch {
	case condition.Is("OR") || condition.Is("AND"):
		subject := rangeSubject(condition.Args[0])
		for _, arg := range condition.Args[1:] {
			if other := rangeSubject(arg); subject == nil || other == nil || !other.Equal(subject) {
				return nil
			}
		}
		return subject
	case isComparison(condition) && condition.Args[1].Kind == plan.Literal:
		return condition.Args[0]
	case isComparison(condition) && condition.Args[0].Kind == plan.Literal:
		return condition.Args[1]
	}
	return nil
}

func isComparison(e *plan.Expr) bool {
	return e.Kind == plan.Call && slices.Contains([]string{"=", "<>", "<", "<=", ">", ">="}, e.Op)
}
