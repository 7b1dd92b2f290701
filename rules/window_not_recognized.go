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
	if len(f.Details) == 1 {
		f.Details = append(f.Details, "Both sides must be bare time attributes of the same kind: a cast makes one a plain timestamp.")
	}
	return f, true
}

func whyNoTimeAttribute(col growth.Column) string {
	name, origin := col.Name(), col.Origin()
	if window, bound := origin.WindowBound(); window != nil && bound < plan.WindowTime {
		return name + " is a window's bound, which is a plain timestamp: use window_time."
	}
	if _, merged := origin.Node.Op.(*plan.Union); merged {
		return ""
	}
	if !origin.IsTimeAttribute() {
		return name + " is not a time attribute: declare a WATERMARK for it, or use the column that has one."
	}
	for ; col != origin; col, _ = col.Copies() {
		if endsTimeAttributes(col.Node) {
			return name + " has stopped being a time attribute on the way, in an aggregate or a regular join."
		}
	}
	return ""
}

func endsTimeAttributes(n *plan.Node) bool {
	switch op := n.Op.(type) {
	case *plan.Aggregate:
		return true
	case *plan.Join:
		return op.AsOf == nil && op.Interval == nil && op.Windows == nil
	}
	return false
}
