package rewrite

import (
	"slices"

	"flinklint/internal/flink"
	"flinklint/internal/plan"
)

// joinFilters sorts the conditions in and above a join by where they are tested.
type joinFilters struct {
	op           plan.Join
	width, total int
	// sides holds what each input takes, over the join's columns. Above is what stays above the join.
	sides [2][]*plan.Expr
	above []*plan.Expr
}

func (r *rewriter) pushIntoJoin(n *plan.Node, op *plan.Join, where []*plan.Expr) filtered {
	fields := slices.Concat(n.Inputs[0].Fields, n.Inputs[1].Fields)
	j := &joinFilters{op: *op, width: len(n.Input().Fields), total: len(fields), above: where}
	j.op.On = simplifyConditions(op.On)
	// Each version of a row must reach a join on event time, so nothing is filtered before it.
	if op.AsOf == nil || op.Lookup {
		j.op.Type = narrowest(op.Type, where, j.width, r.Version)
		j.distribute(fields)
	}
	left := r.push(n.Inputs[0], simplifyConditions(retype(j.sides[0], fields)))
	right := r.push(n.Inputs[1], simplifyConditions(plan.MoveAll(retype(j.sides[1], fields), func(c int) int { return c - j.width })))
	var constants []*plan.Expr
	if left.constants != nil || right.constants != nil {
		constants = make([]*plan.Expr, j.total)
		copy(constants, left.constants)
		if !op.Lookup {
			copy(constants[j.width:], right.constants)
			j.op.On = simplifyConditions(withConstants(j.op.On, constants))
		}
	}
	joined := computeKeys(&j.op, n, left.whole(), right.whole())
	return filtered{node: retyped(joined, n), where: j.above, constants: j.unpadded(constants, len(n.Fields))}
}

// unpadded keeps the constants of the columns that the join emits and never pads with nulls.
func (j *joinFilters) unpadded(constants []*plan.Expr, width int) []*plan.Expr {
	if constants == nil {
		return nil
	}
	if j.op.Type.PadsSide(0) {
		clear(constants[:j.width])
	}
	if j.op.Type.PadsSide(1) {
		clear(constants[j.width:])
	}
	return constants[:width]
}

// retyped casts the columns that are no longer nullable, since their join is no longer an outer one, back.
func retyped(n, was *plan.Node) *plan.Node {
	if slices.EqualFunc(n.Fields, was.Fields, func(a, b plan.Field) bool { return a.Type.NotNull == b.Type.NotNull }) {
		return n
	}
	exprs := plan.Refs(n.Fields)
	for i, ref := range exprs {
		exprs[i] = plan.NewCast(ref, ref.Type.WithNotNull(was.Fields[i].Type.NotNull), was.Span)
	}
	return merge(plan.NewCalc(n, exprs, was.Fields, nil, was.Span))
}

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

// side returns the input, 0 or 1, whose columns are all that a condition reads, or -1.
func (j *joinFilters) side(condition *plan.Expr) int {
	return slices.IndexFunc([]func(*plan.Expr) bool{within(0, j.width), within(j.width, j.total)},
		func(test func(*plan.Expr) bool) bool { return test(condition) })
}

func (j *joinFilters) distribute(fields []plan.Field) {
	t, where, on := j.op.Type, j.above, j.op.On
	j.above, j.op.On = nil, nil
	for _, condition := range on {
		// An outer join keeps the rows of one side whether or not they meet its condition.
		if side := j.side(condition); side >= 0 && !t.PadsSide(1-side) && t != plan.AntiJoin {
			j.sides[side] = append(j.sides[side], condition)
		} else {
			j.op.On = append(j.op.On, condition)
		}
	}
	for _, condition := range where {
		switch side := j.side(condition); {
		case side >= 0 && !t.PadsSide(side):
			j.sides[side] = append(j.sides[side], condition)
		case t == plan.InnerJoin:
			j.op.On = append(j.op.On, retype([]*plan.Expr{condition}, fields)...)
		default:
			j.above = append(j.above, condition)
		}
	}
	switch {
	case j.op.SetOperation:
		j.sides[1] = plan.MoveAll(j.sides[0], func(column int) int { return column + j.width })
	case t == plan.InnerJoin:
		j.mirror(slices.Concat(where, on))
		j.derive()
	case t == plan.LeftJoin || t == plan.RightJoin:
		j.mirror(slices.DeleteFunc(slices.Clone(where), func(c *plan.Expr) bool {
			return !isComparison(c) || rangeSubject(c) == nil || partOfRange(c, where)
		}))
	}
}

// mirror gives each side the conditions that the other has on the join's keys.
func (j *joinFilters) mirror(conditions []*plan.Expr) {
	if len(conditions) == 0 {
		return
	}
	partner := map[int]int{}
	for _, key := range j.op.EquiKeys(j.width) {
		partner[key.Left], partner[j.width+key.Right] = j.width+key.Right, key.Left
	}
	for _, condition := range conditions {
		side := j.side(condition)
		if side >= 0 && condition.ReadsInput() && condition.AllRefs(func(c int) bool { _, ok := partner[c]; return ok }) {
			j.sides[1-side] = append(j.sides[1-side], condition.Move(func(c int) int { return partner[c] }))
		}
	}
}

// derive gives each side what an OR over both implies for it.
func (j *joinFilters) derive() {
	for _, condition := range j.op.On {
		for side := 0; side < 2 && condition.Is("OR"); side++ {
			var branches []*plan.Expr
			for _, branch := range condition.Args {
				if own, _ := partition(branch.Split("AND", nil), func(c *plan.Expr) bool { return j.side(c) == side }); own != nil {
					branches = append(branches, plan.Combine("AND", own))
				}
			}
			if len(branches) == len(condition.Args) {
				j.sides[side] = append(j.sides[side], plan.Combine("OR", branches))
			}
		}
	}
}

// computeKeys joins two inputs, each of which first computes its side of the equalities between them.
func computeKeys(op *plan.Join, was, left, right *plan.Node) *plan.Node {
	j := joinFilters{width: len(left.Fields), total: len(left.Fields) + len(right.Fields)}
	var extra [2][]*plan.Expr
	// A computed key stands as a column past all others, the left side's at even places, until their number is known.
	on := plan.MapExprs(op.On, func(condition *plan.Expr) *plan.Expr {
		if !condition.Is("=") && !condition.Is("IS NOT DISTINCT FROM") || !condition.Args[0].ReadsInput() || !condition.Args[1].ReadsInput() ||
			j.side(condition.Args[0])+j.side(condition.Args[1]) != 1 {
			return condition
		}
		return condition.MapArgs(func(key *plan.Expr) *plan.Expr {
			if key.Kind == plan.Ref {
				return key
			}
			side := j.side(key)
			extra[side] = append(extra[side], key.Move(func(column int) int { return column - side*j.width }))
			return plan.NewRef(j.total+2*(len(extra[side])-1)+side, key.Type, key.Span)
		})
	})
	if extra[0] == nil && extra[1] == nil {
		return plan.NewJoin(op, was.Span, left, right)
	}
	place := func(column int) int {
		switch past := column - j.total; {
		case column < j.width:
			return column
		case past < 0:
			return column + len(extra[0])
		case past%2 == 0:
			return j.width + past/2
		default:
			return j.total + len(extra[0]) + past/2
		}
	}
	keyed := moveJoin(op, on, place)
	joined := plan.NewJoin(keyed, was.Span, merge(left.Extend(extra[0], was.Span)), merge(right.Extend(extra[1], was.Span)))
	columns := plan.Sequence(len(was.Fields))
	for i := range columns {
		columns[i] = place(i)
	}
	return joined.Pick(columns, was.Span)
}

// moveJoin returns a join like op with the conditions on, over inputs whose columns are in other places.
func moveJoin(op *plan.Join, on []*plan.Expr, to func(int) int) *plan.Join {
	out := *op
	out.On = plan.MoveAll(on, to)
	if op.AsOf != nil {
		out.AsOf = op.AsOf.Move(to)
	}
	if op.Version != nil {
		out.Version = op.Version.Move(to)
	}
	return &out
}
