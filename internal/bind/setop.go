package bind

import (
	"slices"

	"flinklint/internal/datatype"
	"flinklint/internal/plan"
	"flinklint/internal/source"
	"flinklint/sqlparse"
)

// buildSetOp binds UNION, INTERSECT or EXCEPT in the form that Flink runs it.
func (e env) buildSetOp(q *sqlparse.SetOp) *plan.Node {
	span := e.span(q)
	inputs := make([]*plan.Node, len(q.Inputs))
	for i, input := range q.Inputs {
		inputs[i] = e.buildQuery(input, false)
	}
	if q.Op == "UNION" {
		union := plan.NewUnion(alike(inputs, span), span, inputs...)
		if q.All {
			return union
		}
		return distinct(union, span)
	}
	result := inputs[0]
	for _, right := range inputs[1:] {
		pair := []*plan.Node{result, right}
		fields := alike(pair, span)
		if q.All {
			result = repeated(q.Op, pair, fields, span)
		} else {
			result = distinct(matching(q.Op, pair, span), span)
		}
	}
	return result
}

// alike casts the inputs to common types, and returns those.
func alike(inputs []*plan.Node, span source.Span) []plan.Field {
	for _, input := range inputs {
		switch {
		case len(input.Fields) == len(inputs[0].Fields):
		case hasRest(input.Fields) || hasRest(inputs[0].Fields):
			panic(plan.Unmodelled(span, "a set operation over * of a table without DDL"))
		default:
			panic(plan.Invalid(input.Span, "this query has %d columns, but the first has %d", len(input.Fields), len(inputs[0].Fields)))
		}
	}
	fields := slices.Clone(inputs[0].Fields)
	for column := range fields {
		fields[column].Type = commonType(len(inputs), func(i int) datatype.Type { return inputs[i].Fields[column].Type }, span)
	}
	for i, input := range inputs {
		inputs[i] = castTo(input, fields)
	}
	return fields
}

// distinct groups a node by all its columns.
func distinct(input *plan.Node, span source.Span) *plan.Node {
	return plan.New(&plan.Aggregate{Keys: firstKeys(len(input.Fields), span)}, input.Fields, span, input)
}

func firstKeys(count int, span source.Span) []plan.Key {
	keys := make([]plan.Key, count)
	for i := range keys {
		keys[i] = plan.Key{Column: i, Span: span}
	}
	return keys
}

// matching keeps the left rows that the right input has too (INTERSECT), or has not (EXCEPT).
func matching(op string, pair []*plan.Node, span source.Span) *plan.Node {
	join := &plan.Join{Type: plan.SemiJoin, SetOperation: true}
	if op == "EXCEPT" {
		join.Type = plan.AntiJoin
		// Flink then sometimes stores its input's other columns too.
		if fields := pair[0].Fields; len(fields) == 1 && fields[0].Type.Kind == datatype.Boolean {
			panic(plan.Unmodelled(span, "EXCEPT of one BOOLEAN column"))
		}
	}
	width := len(pair[0].Fields)
	for i, field := range pair[0].Fields {
		left, right := plan.NewRef(i, field.Type, span), plan.NewRef(width+i, pair[1].Fields[i].Type, span)
		join.On = append(join.On, plan.NewTest("IS NOT DISTINCT FROM", span, left, right))
	}
	return plan.NewJoin(join, span, pair[0], pair[1])
}

// repeated runs INTERSECT ALL or EXCEPT ALL: it counts each row on both sides, and emits it as often as is left.
func repeated(op string, pair []*plan.Node, fields []plan.Field, span source.Span) *plan.Node {
	width, long := len(fields), datatype.Of(datatype.BigInt).Required()
	number := func(n int64) *plan.Expr { return plan.NewInt(n, datatype.BigInt, span) }
	yes, none := plan.NewBool(true, span), plan.NewNull(datatype.Of(datatype.Boolean), span)
	function, marks := "COUNT", [2][]*plan.Expr{{yes, none}, {none, yes}}
	if op == "EXCEPT" {
		function, marks = "SUM", [2][]*plan.Expr{{number(1)}, {number(-1)}}
	}
	marked := []*plan.Node{pair[0].Extend(marks[0], span), pair[1].Extend(marks[1], span)}
	union := plan.NewUnion(alike(marked, span), span, marked...)
	count, counted := &plan.Aggregate{Keys: firstKeys(width, span)}, slices.Clone(fields)
	var counts, where []*plan.Expr
	for i := range marks[0] {
		count.Calls = append(count.Calls, &plan.AggCall{Name: function, Args: []int{width + i}, Filter: plan.NoColumn, Type: long, Span: span})
		counted = append(counted, plan.Field{Name: function, Type: long})
		counts = append(counts, plan.NewRef(width+i, long, span))
		where = append(where, plan.NewPredicate(">", span, counts[i], number(0)))
	}
	times := counts[0]
	if len(counts) > 1 {
		times = plan.NewCall("LEAST", long, span, counts...)
	}
	names := slices.Insert(slices.Clone(fields), 0, plan.Field{Name: "times", Type: long})
	rows := plan.NewCalc(plan.New(count, counted, span, union), slices.Insert(plan.Refs(fields), 0, times), names, where, span)
	call := plan.NewCall("REPLICATE_ROWS", long, span, plan.Refs(rows.Fields)...)
	copies := plan.New(&plan.Correlate{Call: call}, slices.Concat(rows.Fields, fields), span, rows)
	return copies.Pick(plan.Sequence(len(copies.Fields))[len(rows.Fields):], span)
}
