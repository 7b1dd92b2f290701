package sqlparse

// Parentheses around a query or a join leave no node.

// Select is one SELECT, up to but not including ORDER BY.
type Select struct {
	Span
	Hints    []*Hint
	Distinct bool
	Items    []*SelectItem
	From     TableExpr // nil without FROM; a comma is a Join
	Where    Expr
	GroupBy  *GroupBy
	Having   Expr
	Windows  []*NamedWindow
	Qualify  Expr
}

// SelectItem is an expression or a *Star, with its alias if it has one.
type SelectItem struct {
	Span
	Expr  Expr
	Alias Ident
}

// GroupBy is a GROUP BY clause; its span takes in the keywords.
// See [Call] for ROLLUP, CUBE and GROUPING SETS.
type GroupBy struct {
	Span
	Distinct bool
	Items    []Expr
}

// SetOp is a chain of one set operator: a UNION ALL b UNION ALL c has three inputs.
// It associates to the left. Parenthesized inputs are not merged into it.
type SetOp struct {
	Span
	Op     string // "UNION", "INTERSECT" or "EXCEPT"
	All    bool
	Inputs []Query
}

// Values is VALUES (a, b), (c, d).
type Values struct {
	Span
	Rows []*ValuesRow
}

// ValuesRow is one row of [Values].
type ValuesRow struct {
	Span
	Exprs []Expr
}

// TableQuery is TABLE t, used as a query.
type TableQuery struct {
	Span
	Table *TableName
}

// With is WITH a AS (...), b AS (...) Body.
type With struct {
	Span
	Recursive bool
	CTEs      []*CTE
	Body      Query
}

// CTE is one named query of a [With].
type CTE struct {
	Span
	Name    Ident
	Columns []Ident
	Query   Query
}

// OrderedQuery is a query with ORDER BY, LIMIT (or FETCH) or OFFSET.
type OrderedQuery struct {
	Span
	Query         Query
	OrderBy       []*OrderItem
	Limit, Offset Expr
	// Clauses covers the text from ORDER BY, LIMIT or OFFSET to the end.
	Clauses Span
}

// OrderItem is one sort key.
type OrderItem struct {
	Span
	Expr  Expr
	Desc  bool
	Nulls string // "", "FIRST" or "LAST"
}

// NamedWindow is one definition of a WINDOW clause.
type NamedWindow struct {
	Span
	Name Ident
	Spec *WindowSpec
}

// WindowSpec is what follows OVER. OVER w has only a Base.
type WindowSpec struct {
	Span
	Base        Ident
	PartitionBy []Expr
	OrderBy     []*OrderItem
	Frame       *Frame
}

// Frame is ROWS or RANGE with its bounds. Without BETWEEN, Upper is CurrentRow.
type Frame struct {
	Span
	Rows         bool
	Lower, Upper FrameBound
}

// BoundKind tells the bounds of a [Frame] apart.
type BoundKind uint8

// The kinds of [FrameBound].
const (
	CurrentRow BoundKind = iota
	UnboundedPreceding
	Preceding
	Following
	UnboundedFollowing
)

// FrameBound is one end of a [Frame]. Only Preceding and Following have an Offset.
type FrameBound struct {
	Kind   BoundKind
	Offset Expr
}

// Alias is [AS] name [(columns)] after a FROM item. An absent one has an empty Name.Name.
type Alias struct {
	Name    Ident
	Columns []Ident
}

// TableName is a table, view or CTE in FROM.
type TableName struct {
	Span
	Name  Name
	Hints []*Hint
	AsOf  Expr // FOR SYSTEM_TIME AS OF
	Alias Alias
}

// DerivedTable is a parenthesized query in FROM.
type DerivedTable struct {
	Span
	Lateral bool
	Query   Query
	AsOf    Expr
	Alias   Alias
}

// TableFunc is [LATERAL] TABLE(f(...)), or f(...) without TABLE. Window TVFs are these.
type TableFunc struct {
	Span
	Lateral bool
	Call    *Call
	Alias   Alias
}

// Unnest is UNNEST(a, ...) [WITH ORDINALITY].
type Unnest struct {
	Span
	Args           []Expr
	WithOrdinality bool
	Alias          Alias
}

// JoinKind tells joins apart.
type JoinKind uint8

// The kinds of [Join].
const (
	InnerJoin JoinKind = iota
	LeftJoin
	RightJoin
	FullJoin
	CrossJoin
	CommaJoin
)

// Join is two FROM items joined. Chains nest to the left.
type Join struct {
	Span
	Kind        JoinKind
	Keyword     Span // LEFT OUTER JOIN, or the comma
	Natural     bool
	Left, Right TableExpr
	On          Expr
	Using       []Ident
}

// MatchRecognize is Input MATCH_RECOGNIZE (...).
type MatchRecognize struct {
	Span
	Input       TableExpr
	PartitionBy []Expr
	OrderBy     []*OrderItem
	Measures    []*SelectItem
	AllRows     bool // ALL ROWS PER MATCH
	// Skip is "", "PAST LAST ROW", "TO NEXT ROW", "TO FIRST" or "TO LAST"; the last two have a SkipTo.
	Skip    string
	SkipTo  Ident
	Pattern *Pattern
	Within  Expr
	Subsets []*Subset
	Defines []*SelectItem // Alias AS Expr
	Alias   Alias
}

// PatternKind tells the parts of a row pattern apart.
type PatternKind uint8

// The kinds of [Pattern].
const (
	PatternVar         PatternKind = iota // Var
	PatternSequence                       // A B
	PatternAlternation                    // A | B
	PatternRepeat                         // A+, A{2,}?; one of Items
	PatternPermute                        // PERMUTE(A, B)
	PatternExclude                        // {- A -}; one of Items
	PatternAnchor                         // ^ or $, which is in Var
)

// Pattern is a row pattern or a part of one.
type Pattern struct {
	Span
	Kind  PatternKind
	Var   Ident
	Items []*Pattern
	// Min, Max and Reluctant describe a PatternRepeat. Max is -1 without an upper bound.
	Min, Max  int
	Reluctant bool
}

// Subset is Name = (Vars) in a SUBSET clause.
type Subset struct {
	Span
	Name Ident
	Vars []Ident
}

func (*Select) query()       {}
func (*SetOp) query()        {}
func (*Values) query()       {}
func (*TableQuery) query()   {}
func (*With) query()         {}
func (*OrderedQuery) query() {}

func (*TableName) tableExpr()      {}
func (*DerivedTable) tableExpr()   {}
func (*TableFunc) tableExpr()      {}
func (*Unnest) tableExpr()         {}
func (*Join) tableExpr()           {}
func (*MatchRecognize) tableExpr() {}
