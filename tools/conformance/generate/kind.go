package generate

// A Kind says what a decision is about, and so what an edit that reverses it changes.
type Kind string

// The kinds of edit.
const (
	Layout      Kind = "layout"      // case, quotes, white space, comments
	Alias       Kind = "alias"       // the name of a column or a subquery
	Nesting     Kind = "nesting"     // subquery, view or CTE
	Spelling    Kind = "spelling"    // another way to write the same thing
	Declaration Kind = "declaration" // unused columns, order of columns, connector options
	Type        Kind = "type"        // the type of a source column
	Source      Kind = "source"      // topic, primary key, watermark
	Filter      Kind = "filter"
	Expression  Kind = "expression"
	Columns     Kind = "columns" // which columns pass through
	Key         Kind = "key"     // what an operator groups, joins or partitions by
	KeyOrder    Kind = "key-order"
	Metric      Kind = "metric"
	Ranking     Kind = "ranking" // the column and direction of an ORDER BY
	Bound       Kind = "bound"   // limits, frames, intervals
	Window      Kind = "window"
	Shape       Kind = "shape" // stages, join types, INSERTs
	Swap        Kind = "swap"  // order of INSERTs, branches or join sides
	Sink        Kind = "sink"
	Option      Kind = "option"
	TTL         Kind = "ttl"
	Parallelism Kind = "parallelism"

	fixed Kind = "" // never edited
)

// Cosmetic reports whether an edit of this kind leaves the job's results as they were.
func (k Kind) Cosmetic() bool {
	return k == Layout || k == Alias || k == Nesting || k == Spelling
}

// ChangesMeaning reports whether an edit of this kind changes what stored values stand for, as
// opposed to which rows they were built from.
func (k Kind) ChangesMeaning() bool {
	return k == Key || k == KeyOrder || k == Metric || k == Swap
}

func (s scope) editKind() Kind {
	return weighted(s, "kind", []choice[Kind]{
		{Layout, 2}, {Alias, 4}, {Nesting, 5}, {Spelling, 7}, {Declaration, 6}, {Type, 4}, {Source, 2},
		{Filter, 8}, {Expression, 8}, {Columns, 8}, {Key, 8}, {KeyOrder, 12}, {Metric, 12}, {Ranking, 10},
		{Bound, 10}, {Window, 10}, {Shape, 5}, {Swap, 8}, {Sink, 4}, {Option, 4}, {TTL, 3}, {Parallelism, 14},
	}, func(k Kind) string { return string(k) })
}
