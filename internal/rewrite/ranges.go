package rewrite

import (
	"slices"

	"flinklint/internal/plan"
)

// bound is a comparison with a literal, read with the literal on the right.
type bound struct {
	subject, limit *plan.Expr
	comparison     string
}

func asBound(e *plan.Expr) (bound, bool) {
	switch {
	case !isComparison(e) || e.Op == "=" || e.Op == "<>":
		return bound{}, false
	case e.Args[1].Kind == plan.Literal:
		return bound{e.Args[0], e.Args[1], e.Op}, true
	}
	return bound{e.Args[1], e.Args[0], flipped(e.Op)}, e.Args[0].Kind == plan.Literal
}

// coverAll reports whether each value meets one of two conditions, as with x <= 9 and x > 3.
func coverAll(a, b *plan.Expr) bool {
	upper, aBounds := asBound(a)
	lower, bBounds := asBound(b)
	if !aBounds || !bBounds || upper.comparison[0] == lower.comparison[0] || !upper.subject.Equal(lower.subject) {
		return false
	}
	if upper.comparison[0] == '>' {
		upper, lower = lower, upper
	}
	order, known := compare(lower.limit, upper.limit)
	return known && (order < 0 || order == 0 && (upper.comparison == "<=" || lower.comparison == ">="))
}

// withoutImplied drops each of the ANDed bounds that another one implies.
func withoutImplied(conditions []*plan.Expr) []*plan.Expr {
	const most = 16 // comparing all pairs must stay cheap
	if len(conditions) < 2 || len(conditions) > most {
		return conditions
	}
	var kept []*plan.Expr
next:
	for i, condition := range conditions {
		for j, other := range conditions {
			if i != j && implies(other, condition) && (j < i || !implies(condition, other)) {
				continue next
			}
		}
		kept = append(kept, condition)
	}
	return kept
}

func implies(a, b *plan.Expr) bool {
	tight, aBounds := asBound(a)
	loose, bBounds := asBound(b)
	if !aBounds || !bBounds || tight.comparison[0] != loose.comparison[0] || !tight.subject.Equal(loose.subject) {
		return false
	}
	order, known := compare(tight.limit, loose.limit)
	return known && (holds(loose.comparison, order) || order == 0 && tight.comparison == loose.comparison)
}

// partOfRange reports whether Flink holds a condition as a set of ranges, as it does IN lists and BETWEEN.
func partOfRange(condition *plan.Expr, where []*plan.Expr) bool {
	subject := rangeSubject(condition)
	if condition.Is("IS NOT NULL") {
		subject = condition.Args[0]
	}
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
