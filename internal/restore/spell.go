package restore

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"flinklint/internal/datatype"
	"flinklint/internal/meaning"
	"flinklint/internal/plan"
	"flinklint/internal/safetext"
	"flinklint/internal/stream"
)

// options spells connector options. None that is named like a secret gets here, but a URL can hold one.
func options(all []plan.Option) string {
	texts := make([]string, len(all))
	for i, o := range all {
		texts[i] = shorten(safetext.Redact("'"+o.Key+"' = '"+o.Value+"'"), maxQuote)
	}
	return cmp.Or(strings.Join(texts, ", "), "the default")
}

// label names an operator by what it does.
func label(o *stream.Operator) string {
	switch {
	case o.Kind == stream.Source:
		return "source " + TableOf(o).Name
	case o.Kind == stream.Sink:
		return "sink " + TableOf(o).Name
	case len(o.Key) > 0 && opOf[*plan.Join](o) != nil:
		return string(o.Kind) + " on " + list(fieldNames(o.Key))
	case len(o.Key) > 0:
		return string(o.Kind) + " by " + list(keyTexts(o))
	}
	return string(o.Kind)
}

func keyTexts(o *stream.Operator) []string {
	key := o.Key
	if left, right := joinKey(o, 0), joinKey(o, 1); left != nil {
		for i := range left {
			left[i].Name += " = " + right[i].Name
		}
		key = left
	}
	if TableOf(o) != nil || o.Kind == stream.ChangelogNormalize {
		return fieldNames(key)
	}
	return each(key, fieldText)
}

// fieldText is a key as it is written, or its name where it has no text of its own, as in a UNION or SELECT DISTINCT *.
func fieldText(f stream.Field) string {
	text := quote(f.Span)
	if upper := folded(text); text == "" || text == "*" || strings.Contains(upper, "SELECT ") || strings.HasPrefix(upper, "GROUP BY") {
		return strings.Replace(f.Name, "$e", "the grouping set", 1)
	}
	return text
}

func fieldNames(fields []stream.Field) []string {
	return each(fields, func(f stream.Field) string {
		if f.Node != nil && strings.Contains(f.Name, "$") { // A name that the planner made up.
			var t meaning.Trace
			if t.Field(f); len(t.Spans) > 0 {
				return quote(t.Spans[0])
			}
		}
		return f.Name
	})
}

func typeText(f stream.Field) string {
	if f.Type.Kind == datatype.Opaque {
		return "the type of " + f.Type.Name()
	}
	return f.Type.Plain().String()
}

func typeTexts(fields []stream.Field) string { return list(each(fields, typeText)) }

func callText(f stream.Field) string {
	if f.Call == nil {
		return f.Name
	}
	return cmp.Or(aggregateText(f.Call), f.Call.Name)
}

// aggregateText is a call as it is written, without its OVER clause.
func aggregateText(c *plan.AggCall) string {
	text := quote(c.Span)
	if i := strings.Index(folded(text), ") OVER"); i >= 0 {
		return text[:i+1]
	}
	return text
}

func callTexts(o *stream.Operator) []string {
	var calls []*plan.AggCall
	switch op := o.Node.Op.(type) {
	case *plan.Aggregate:
		calls = op.Calls
	case *plan.Over:
		calls = op.Calls
	}
	texts := each(calls, aggregateText)
	return slices.Compact(slices.DeleteFunc(texts, func(text string) bool { return text == "" }))
}

func windowText(o *stream.Operator) string {
	w := windowOf(o)
	if w == nil {
		return "none"
	}
	var parts []string
	if w.Time != plan.NoColumn {
		parts = append(parts, o.Node.Input().Fields[w.Time].Name)
	}
	if w.Step != 0 {
		parts = append(parts, duration(w.Step))
	}
	if parts = append(parts, duration(w.Size)); w.Offset != 0 {
		parts = append(parts, "offset "+duration(w.Offset))
	}
	if w.Grouped {
		return "GROUP BY " + string(w.Kind) + list(parts)
	}
	return string(w.Kind) + list(parts)
}

func joinText(o *stream.Operator) string {
	join := opOf[*plan.Join](o)
	text := [...]string{"INNER JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "semi join", "anti join"}[join.Type]
	if join.AsOf != nil {
		return text + " FOR SYSTEM_TIME AS OF"
	}
	return text
}

func orderText(o *stream.Operator) string {
	return list(each(orderOf(o), func(k plan.Key) string {
		text := quoteOr(k.Span, o.Node.Input().Fields[k.Column].Name)
		if k.Descending && !strings.Contains(strings.ToUpper(text), " DESC") {
			text += " DESC"
		}
		return text
	}))
}

func frameText(o *stream.Operator) string {
	switch f := opOf[*plan.Over](o).Frame; {
	case f.Preceding == plan.Unbounded:
		return "UNBOUNDED PRECEDING"
	case f.Rows:
		return fmt.Sprintf("%d rows", f.Preceding)
	default:
		return duration(f.Preceding)
	}
}

func boundsText(o *stream.Operator) string {
	if in := opOf[*plan.Join](o).Interval; in != nil {
		return "[" + duration(-in.Upper) + ", " + duration(-in.Lower) + "]"
	}
	return "unbounded"
}

func rangeText(o *stream.Operator) string {
	if r := ranksOf(o); r.end != 0 {
		return fmt.Sprintf("%d-%d", r.start, r.end)
	}
	return quoteOr(rangeSpan(o), "all")
}

func limitText(millis int64) string {
	if millis == plan.Unbounded {
		return "no limit"
	}
	return duration(millis)
}

// duration spells milliseconds in the largest unit that divides them.
func duration(millis int64) string {
	d := time.Duration(millis) * time.Millisecond
	for i, unit := range [...]time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if d != 0 && d%unit == 0 {
			return strconv.FormatInt(int64(d/unit), 10) + [...]string{" d", " h", " min", " s"}[i]
		}
	}
	return strconv.FormatInt(millis, 10) + " ms"
}

func each[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

func list(texts []string) string { return "(" + brief(texts) + ")" }

// brief joins texts, and counts those that would make the line too long.
func brief(texts []string) string {
	const most = 8
	if len(texts) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(texts[:most-1], ", "), len(texts)-most+1)
	}
	return strings.Join(texts, ", ")
}
