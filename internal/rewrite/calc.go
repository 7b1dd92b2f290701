package rewrite

import (
	"slices"

	"flinklint/internal/plan"
)

// merge makes one Calc of n and its input, if both are Calcs and that evaluates nothing volatile twice.
func merge(n *plan.Node) *plan.Node {
	top, ok := n.Op.(*plan.Calc)
	if !ok {
		return n
	}
	bottom, ok := n.Input().Op.(*plan.Calc)
	if !ok || repeatsVolatile(top, bottom) {
		return n
	}
	exprs, where := top.Exprs, top.Where
	if below := n.Input().Input(); !bottom.KeepsColumns(len(below.Fields)) {
		exprs, where = inlineAll(exprs, bottom.Exprs), inlineAll(where, bottom.Exprs)
	}
	if len(bottom.Where) > 0 {
		where = append(slices.Clip(bottom.Where), where...)
	}
	return plan.NewCalc(n.Input().Input(), exprs, n.Fields, where, n.Span)
}

func inlineAll(exprs, below []*plan.Expr) []*plan.Expr {
	return plan.MapExprs(exprs, func(e *plan.Expr) *plan.Expr {
		inlined := e.Inline(below)
		if inlined.Size() > plan.MaxExprSize {
			panic(&plan.Error{Span: e.Span, Message: "with its views written out, the expression has more than 1,000,000 parts, which is the limit"})
		}
		return inlined
	})
}

func repeatsVolatile(top, bottom *plan.Calc) bool {
	if !slices.ContainsFunc(bottom.Exprs, func(e *plan.Expr) bool { return e.Volatile }) {
		return false
	}
	used, repeated := make([]bool, len(bottom.Exprs)), false
	eachRef(top, func(ref *plan.Expr) {
		repeated = repeated || used[ref.Index] && bottom.Exprs[ref.Index].Volatile
		used[ref.Index] = true
	})
	return repeated
}

func eachRef(calc *plan.Calc, visit func(*plan.Expr)) {
	for _, e := range calc.Exprs {
		e.EachRef(visit)
	}
	for _, e := range calc.Where {
		e.EachRef(visit)
	}
}

// tidy merges a Calc with its input, and drops it if it then does nothing.
func tidy(n *plan.Node) *plan.Node {
	n = merge(n)
	if calc, ok := n.Op.(*plan.Calc); ok && calc.Identity(len(n.Input().Fields)) {
		return n.Input()
	}
	return n
}

// above returns the Calc top over another input, which has the same columns as its own. A nil top adds nothing.
func above(top, input *plan.Node) *plan.Node {
	if top == nil {
		return tidy(input)
	}
	return tidy(top.With(top.Op, input))
}

// moved returns the Calc n over an input that has its columns in other places.
func moved(n, input *plan.Node, to func(column int) int) *plan.Node {
	calc, _ := n.Op.(*plan.Calc)
	return plan.NewCalc(input, plan.MoveAll(calc.Exprs, to), n.Fields, plan.MoveAll(calc.Where, to), n.Span)
}

// unlisted returns what the select list of the Calc n reads: its input, filtered and narrowed if n filters.
// The function says where each column of n's input is in that.
func unlisted(n *plan.Node) (*plan.Node, func(column int) int) {
	calc, _ := n.Op.(*plan.Calc)
	input := n.Input()
	if len(calc.Where) == 0 {
		return input, func(column int) int { return column }
	}
	used := usedBy(n).sort()
	return plan.NewCalc(input, plan.RefsTo(input.Fields, used.columns), plan.PickFields(input.Fields, used.columns), calc.Where, n.Span), used.place
}

// selection is a choice among the columns of an input, in some order.
type selection struct {
	columns []int
	// position holds, for each input column, one more than its place in columns, or 0.
	position []int
}

func newSelection(width int) *selection {
	block := make([]int, 2*width)
	return &selection{columns: block[:0:width], position: block[width:]}
}

// usedBy returns the columns that the Calc n reads, in the order in which it first does.
func usedBy(n *plan.Node) *selection {
	calc, _ := n.Op.(*plan.Calc)
	s := newSelection(len(n.Input().Fields))
	eachRef(calc, s.addRef)
	return s
}

func (s *selection) add(column int) {
	if s.position[column] == 0 {
		s.columns = append(s.columns, column)
		s.position[column] = len(s.columns)
	}
}

func (s *selection) addRef(ref *plan.Expr) { s.add(ref.Index) }

func (s *selection) addKeys(keys []plan.Key) {
	for _, key := range keys {
		s.add(key.Column)
	}
}

func (s *selection) has(column int) bool { return s.position[column] > 0 }

func (s *selection) all() bool { return len(s.columns) == len(s.position) }

// place returns where a chosen column goes.
func (s *selection) place(column int) int { return s.position[column] - 1 }

// sort puts the chosen columns in the input's order.
func (s *selection) sort() *selection {
	slices.Sort(s.columns)
	for i, column := range s.columns {
		s.position[column] = i + 1
	}
	return s
}

// between returns the chosen columns from one up to another, counted from the first.
func (s *selection) between(from, to int) []int {
	var columns []int
	for _, column := range s.columns {
		if column >= from && column < to {
			columns = append(columns, column-from)
		}
	}
	return columns
}

func moveKeys(keys []plan.Key, to func(int) int) []plan.Key {
	keys = slices.Clone(keys)
	for i := range keys {
		keys[i].Column = to(keys[i].Column)
	}
	return keys
}

// moveOptional moves a column that can be plan.NoColumn.
func moveOptional(column int, to func(int) int) int {
	if column == plan.NoColumn {
		return column
	}
	return to(column)
}

func moveCalls(calls []*plan.AggCall, to func(int) int) []*plan.AggCall {
	out := make([]*plan.AggCall, len(calls))
	for i, call := range calls {
		c := *call
		c.Args, c.Filter = slices.Clone(c.Args), moveOptional(c.Filter, to)
		for j, arg := range c.Args {
			c.Args[j] = moveOptional(arg, to)
		}
		out[i] = &c
	}
	return out
}

func moveWindow(w *plan.Window, to func(int) int) *plan.Window {
	if w == nil {
		return nil
	}
	out := *w
	out.Time, out.Start, out.End = moveOptional(w.Time, to), moveOptional(w.Start, to), moveOptional(w.End, to)
	out.PartitionBy = moveKeys(w.PartitionBy, to)
	return &out
}

func moveAggregate(op *plan.Aggregate, to func(int) int) *plan.Aggregate {
	out := *op
	out.Keys, out.Calls, out.Window = moveKeys(op.Keys, to), moveCalls(op.Calls, to), moveWindow(op.Window, to)
	return &out
}

// byColumn sorts keys into the order of the input, which is how Flink holds a set of them.
func byColumn(keys []plan.Key) []plan.Key {
	keys = slices.Clone(keys)
	slices.SortStableFunc(keys, func(a, b plan.Key) int { return a.Column - b.Column })
	return slices.CompactFunc(keys, func(a, b plan.Key) bool { return a.Column == b.Column })
}
