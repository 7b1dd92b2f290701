package rules

import (
	"slices"

	"flinklint/internal/growth"
	"flinklint/internal/plan"
	"flinklint/internal/stream"
)

var windowNotRecognized = Rule{ID: "window-not-recognized", Severity: Warning, Run: func(p *Pass) {
	for _, op := range p.New.Growth().Operators {
		if op.Risk == growth.Bounded || op.Risk == growth.Unknown || op.Kind == stream.IncrementalGroupAggregate {
			continue
		}
		f, ok := lostWindow(op)
		if !ok && op.Kind == stream.Join {
			f, ok = lostInterval(op)
		}
		if ok {
			f.Span = p.New.place(f.Span, op.Span())
			p.Report(f)
		}
	}
}}

// lostWindow judges an operator without a window whose key holds a window's bound.
func lostWindow(op *growth.Operator) (Finding, bool) {
	clause, kind := keyClause(op)
	var window *plan.Window
	var first stream.Field
	var has [plan.WindowProctime + 1]bool
	for _, field := range op.Key {
		if w, bound := (growth.Column{Node: field.Node, Index: field.Column}).Origin().WindowBound(); w != nil {
			if has[bound] = true; window == nil {
				window, first = w, field
			}
		}
	}
	if window == nil || clause == "" {
		return Finding{}, false
	}
	f := Finding{Span: first.Span, Details: []string{"Flink runs it as a " + string(op.Kind) + ", which keeps the state of past windows, and emits updates."}}
	switch {
	case window.Grouped:
		f.Message = "the bounds of a GROUP BY " + string(window.Kind) + "(...) are plain timestamps, so this is no " + kind
		f.Details = append(f.Details, "Use the table function, FROM TABLE("+string(window.Kind)+"(...)), and put both window_start and window_end in "+clause+".")
	case !has[plan.WindowStart] || !has[plan.WindowEnd]:
		f.Message = clause + " has only one bound of the window, " + growth.FieldName(first) + ", so this is no " + kind
		f.Details = append(f.Details, "Put both window_start and window_end in "+clause+", as they are.")
	default:
		f.Message = "the window is lost before it reaches " + clause + ", so this is no " + kind
		f.Details = append(f.Details, "window_start and window_end must come unchanged from the same window, with no cast, regular join or updates on the way.")
	}
	return f, true
}

func keyClause(op *growth.Operator) (clause, windowedKind string) {
	switch op.Kind {
	case stream.GroupAggregate, stream.GlobalGroupAggregate:
		return "GROUP BY", "window aggregate"
	case stream.Rank, stream.Deduplicate:
		return "PARTITION BY", "window Top-N"
	case stream.Join:
		return "ON", "window join"
	}
	return "", ""
}

// lostInterval judges a regular join that has the time bound of an interval join.
func lostInterval(op *growth.Operator) (Finding, bool) {
	bound, ok := growth.FindTimeBound(op.Node)
	if !ok {
		return Finding{}, false
	}
	f := Finding{Span: bound.Span, Message: "this join has a time bound, but is no interval join"}
	f.Details = []string{"Flink runs it as a regular join, which keeps the rows that are long past the bound."}
	for _, col := range [...]growth.Column{bound.Left, bound.Right} {
		if why := whyNoTimeAttribute(col); why != "" && !slices.Contains(f.Details, why) {
			f.Details = append(f.Details, why)
		}
	}
	return f, len(f.Details) > 1
}

func whyNoTimeAttribute(col growth.Column) string {
	name := col.Name()
	attribute, ok := col.TimeAttribute()
	if window, bound := col.Origin().WindowBound(); window != nil && bound < plan.WindowTime {
		return name + " is a window's bound, which is a plain timestamp: use window_time."
	}
	switch {
	case !ok:
		return name + " is not a time attribute: declare a WATERMARK for it, or use the column that has one."
	case attribute == col || attribute.Node == col.Node.Input() && !isCast(col):
		return ""
	}
	return name + " has stopped being a time attribute on the way: a cast, an aggregate without a window or a regular join ends that."
}

// isCast reports whether a column is cast in the SQL, and not just by the planner for a regular join.
func isCast(col growth.Column) bool {
	calc, ok := col.Node.Op.(*plan.Calc)
	return !ok || calc.Exprs[col.Index].Is(plan.OpCast) && calc.Exprs[col.Index].Span != calc.Exprs[col.Index].Args[0].Span
}
