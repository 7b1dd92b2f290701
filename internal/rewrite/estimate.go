package rewrite

import (
	"math"
	"slices"

	"flinklint/internal/plan"
)

// rows is the optimizer's guess at a node's rows, where a table counts as 1.
func rows(n *plan.Node) float64 {
	const tableRows = 1e8
	switch op := n.Op.(type) {
	case *plan.Scan:
		return 1
	case *plan.Values:
		return float64(len(op.Rows)) / tableRows
	case *plan.Calc:
		return rows(n.Input()) * selectivity(op.Where)
	case *plan.Aggregate:
		return rows(n.Input()) * groupsPerRow(len(op.Keys))
	case *plan.Join:
		return joinRows(n, op, rows(n.Inputs[0]), rows(n.Inputs[1]))
	case *plan.Sort:
		if op.Fetch != plan.Unbounded {
			return float64(op.Fetch) / tableRows
		}
	}
	total := 0.0
	for _, input := range n.Inputs {
		total += rows(input)
	}
	return total
}

func groupsPerRow(keys int) float64 { return 1 - math.Exp(-0.1*float64(keys)) }

// groupingWork is the guess at an aggregate's work for each input row.
func groupingWork(op *plan.Aggregate) float64 {
	return 1.1*float64(len(op.Keys)) + float64(len(op.Calls))
}

// selectivity is the guess at the share of rows that meet all the conditions.
func selectivity(conditions []*plan.Expr) float64 {
	share := 1.0
	for _, condition := range conditions {
		switch condition.Op {
		case "AND":
			share *= selectivity(condition.Args)
		case "OR":
			either, list := 0.0, rangeSubject(condition) != nil
			for i := range condition.Args {
				next := selectivity(condition.Args[i : i+1])
				if either += next; !list {
					either -= (either - next) * next // the values of an IN list exclude each other, but these can overlap
				}
			}
			share *= min(either, 1)
		case "NOT":
			share *= 1 - selectivity(condition.Args)
		case "=":
			share *= 0.15
		case "<>":
			share *= 0.85
		case "<", "<=", ">", ">=":
			share *= 0.5
		case "IS NULL":
			share *= 0.1
		case "IS NOT NULL":
			share *= 0.9
		case "LIKE":
			share *= 0.05
		default:
			share *= 0.25
		}
	}
	return share
}

func joinRows(n *plan.Node, op *plan.Join, left, right float64) float64 {
	keys := op.EquiKeys(len(n.Input().Fields))
	if op.Type.Filters() {
		share := math.Pow(0.1, float64(len(keys)))
		if n.Inputs[1].DeriveKeys(plan.UniqueKeys).Within(plan.SideColumns(keys, 1)) {
			share = 1
		}
		if op.Type == plan.AntiJoin {
			share = 1 - share
		}
		return left * share
	}
	matched := (left + right) * selectivity(op.On)
	var unique [2]bool
	known := true
	for side, input := range n.Inputs {
		unique[side] = input.DeriveKeys(plan.UniqueKeys).Within(plan.SideColumns(keys, side))
		known = known && hasKey(input)
	}
	switch {
	case !known:
	case unique[0] && unique[1]:
		matched = min(left, right)
	case unique[0]:
		matched = right
	case unique[1]:
		matched = left
	}
	for side, all := range [2]float64{left, right} {
		if op.Type.PadsSide(1 - side) {
			matched = max(matched, all)
		}
	}
	return matched
}

// hasKey reports whether Flink can say of a node's columns that they are not unique, as opposed to not knowing.
func hasKey(n *plan.Node) bool {
	if is[*plan.Calc](n) || is[*plan.Join](n) {
		return !slices.ContainsFunc(n.Inputs, func(input *plan.Node) bool { return !hasKey(input) })
	}
	return len(n.DeriveKeys(plan.UniqueKeys)) > 0
}
