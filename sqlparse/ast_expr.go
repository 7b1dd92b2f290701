package sqlparse

// Parentheses around an expression leave no node, and are outside its span
// (but inside the span of the operator that holds it).

// ColumnRef is a dotted name in an expression: a, t.a, t.row.field.
type ColumnRef struct {
	Span
	Parts []Ident
}

// Star is * or t.*, in a select list or as in LAST(A.*). COUNT(*) is Call.Star.
type Star struct {
	Span
	Qualifier []Ident
}

// LiteralKind tells literals apart.
type LiteralKind uint8

// The kinds of [Literal].
const (
	NullLit         LiteralKind = iota
	BoolLit                     // Value is "TRUE", "FALSE" or "UNKNOWN"
	IntLit                      // 12, -12
	DecimalLit                  // 1.50, .5, DECIMAL '1.5'
	FloatLit                    // 1e3
	StringLit                   // 'a', U&'\0061', E'\n', _UTF16'a'; adjacent strings are joined
	BinaryLit                   // x'ff'; Value is the hex digits
	DateLit                     // DATE '2020-01-01'
	TimeLit                     // TIME '12:00:00'
	TimestampLit                // TIMESTAMP '2020-01-01 12:00:00'
	TimestampLTZLit             // TIMESTAMP WITH LOCAL TIME ZONE '...'
)

// Literal is a constant. As in Flink, a minus before a number is part of it.
type Literal struct {
	Span
	Kind  LiteralKind
	Value string // unescaped; a number is as written
}

// IntervalLit is INTERVAL '1' DAY or INTERVAL '1 2' DAY TO HOUR.
// INTERVAL n DAY, where n is no literal, is Op "*" of n and INTERVAL '1' DAY.
type IntervalLit struct {
	Span
	// Value starts with "-" if negative, wherever the sign was written. It may be a placeholder.
	Value string
	// Unit and ToUnit are upper case and singular. ToUnit may be empty.
	Unit, ToUnit string
	// Precision and FractionPrecision are -1 when not written.
	Precision, FractionPrecision int
}

// Placeholder is ${x}, {x}, {{ x }} or ? standing alone as a value.
// One that is glued to an identifier or is part of a path is in a [ColumnRef].
type Placeholder struct {
	Span
	Text string // as written
}

// Symbol is a keyword given to a function, in upper case: the DAY of
// EXTRACT(DAY FROM t), the BOTH of TRIM, "NULL ON ERROR", DEFAULT.
type Symbol struct {
	Span
	Name string
}

// Op is a prefix, infix or postfix operator.
//
//	n-ary    AND OR
//	prefix   NOT + -   (told from the infix ones by having one argument)
//	infix    + - * / % || = <> < <= > >=   OVERLAPS
//	         "IS DISTINCT FROM" "IS NOT DISTINCT FROM"
//	         "[NOT] LIKE|ILIKE|RLIKE|SIMILAR TO"   (ESCAPE is a third argument)
//	postfix  "IS [NOT] NULL|TRUE|FALSE|UNKNOWN|EMPTY"
//	         "IS [NOT] JSON VALUE|OBJECT|ARRAY|SCALAR"   (IS JSON is "IS JSON VALUE")
//	         "FORMAT JSON", on a value of a JSON constructor
//	in MATCH_RECOGNIZE, prefix   RUNNING FINAL
type Op struct {
	Span
	Op   string
	Args []Expr
}

// Call is a function call. Special syntaxes are calls too, with these arguments:
//
//	EXTRACT(u FROM x)                   EXTRACT(Symbol, x)
//	FLOOR(x TO u), CEIL                 FLOOR(x, Symbol)
//	TIMESTAMPADD, TIMESTAMPDIFF         TIMESTAMPADD(Symbol, a, b)
//	TRIM([side] [chars] FROM x)         TRIM(Symbol, chars, x); BOTH and ' ' are filled in
//	SUBSTRING(x FROM a FOR b)           SUBSTRING(x, a, b)
//	POSITION(a IN x FROM n)             POSITION(a, x, n)
//	OVERLAY(x PLACING y FROM a FOR b)   OVERLAY(x, y, a, b)
//	ARRAY[a], MAP[k, v], ROW(a), (a, b) ARRAY(a), MAP(k, v), ROW(a), ROW(a, b)
//	DESCRIPTOR(a)                       DESCRIPTOR(ColumnRef)
//	CURRENT_TIMESTAMP and its kin       no arguments, Niladic
//	JSON_OBJECT, JSON_OBJECTAGG         (Symbol "NULL ON NULL" or "ABSENT ON NULL", k, v, ...)
//	JSON_ARRAY, JSON_ARRAYAGG           (the same Symbol, x, ...); the default is filled in
//	JSON_VALUE, JSON_QUERY, JSON_EXISTS (x, path, then the clauses as written): a *DataType for
//	    RETURNING, and Symbols such as "NULL ON ERROR" or "WITH CONDITIONAL ARRAY WRAPPER";
//	    Symbol "DEFAULT ON EMPTY" or "DEFAULT ON ERROR" is followed by its value
//	(a - b) DAY                         MINUS_DATE(a, b, INTERVAL '1' DAY)
//	in FROM: t PIVOT (...), UNPIVOT, TABLESAMPLE
//	                                    a TableFunc of t and the clause's tokens, as Symbols
//	in GROUP BY: ROLLUP(a), CUBE(a), GROUPING SETS (a), ()
//	                                    ROLLUP(a), CUBE(a), "GROUPING SETS"(a), ROW()
type Call struct {
	Span
	// Name is as written; a special syntax with no name in the text has an empty span.
	Name Name
	// Func is Name's last part in upper case.
	Func string
	// Args holds a *NamedArg for each name => value.
	Args          []Expr
	Distinct      bool
	Star          bool // COUNT(*); Args is empty
	Niladic       bool // written without parentheses
	Filter        Expr
	WithinGroup   []*OrderItem
	NullTreatment string // "", "IGNORE NULLS" or "RESPECT NULLS"
	Over          *WindowSpec
}

// NamedArg is name => value among a call's arguments.
type NamedArg struct {
	Span
	Name  Ident
	Value Expr
}

// TableArg is TABLE t, or a subquery with PARTITION BY or ORDER BY, among a call's arguments.
// In a table function's own arguments, any subquery is a TableArg.
type TableArg struct {
	Span
	Table       TableExpr // *TableName or *DerivedTable
	PartitionBy []Expr
	OrderBy     []*OrderItem
}

// ModelArg is MODEL m among a call's arguments.
type ModelArg struct {
	Span
	Name Name
}

// Cast is CAST(x AS t) or TRY_CAST(x AS t).
type Cast struct {
	Span
	Try  bool
	Expr Expr
	Type *DataType
}

// Case is CASE [Operand] WHEN ... THEN ... [ELSE ...] END.
type Case struct {
	Span
	Operand Expr
	Whens   []*When
	Else    Expr
}

// When is one branch of a [Case]. Only with an operand can it have several Values.
type When struct {
	Span
	Values []Expr
	Then   Expr
}

// In is x [NOT] IN (List) or x [NOT] IN (Query).
type In struct {
	Span
	Not   bool
	Expr  Expr
	List  []Expr
	Query Query
}

// Between is x [NOT] BETWEEN [SYMMETRIC] Low AND High.
type Between struct {
	Span
	Not, Symmetric  bool
	Expr, Low, High Expr
}

// Exists is EXISTS (query).
type Exists struct {
	Span
	Query Query
}

// Subquery is a query used as a value.
type Subquery struct {
	Span
	Query Query
}

// Quantified is x > ALL (query), or with SOME or ANY, for which All is false.
// It has a List instead of a Query if one was written.
type Quantified struct {
	Span
	Expr  Expr
	Op    string
	All   bool
	Query Query
	List  []Expr
}

// Index is x[i].
type Index struct {
	Span
	Expr, Index Expr
}

// FieldAccess is x.field, where x is not a plain name: a[1].b, f(x).b.
type FieldAccess struct {
	Span
	Expr  Expr
	Field Ident
}

func (*ColumnRef) expr()   {}
func (*Star) expr()        {}
func (*Literal) expr()     {}
func (*IntervalLit) expr() {}
func (*Placeholder) expr() {}
func (*Symbol) expr()      {}
func (*Op) expr()          {}
func (*Call) expr()        {}
func (*NamedArg) expr()    {}
func (*TableArg) expr()    {}
func (*ModelArg) expr()    {}
func (*Cast) expr()        {}
func (*Case) expr()        {}
func (*In) expr()          {}
func (*Between) expr()     {}
func (*Exists) expr()      {}
func (*Subquery) expr()    {}
func (*Quantified) expr()  {}
func (*Index) expr()       {}
func (*FieldAccess) expr() {}
func (*DataType) expr()    {}
