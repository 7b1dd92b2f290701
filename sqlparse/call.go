package sqlparse

import (
	"cmp"
	"strings"
)

// call parses from the parenthesis after a function's name. keyword is the name if it is one.
func (p *parser) call(name Name, keyword string) *Call {
	call := &Call{Name: name, Func: keyword}
	if keyword == "" {
		call.Func = strings.ToUpper(name.Last())
	}
	p.expect("(")
	if call.Args = p.specialArgs(keyword); call.Args == nil {
		p.plainArgs(call)
	}
	p.closeList(")")
	p.callClauses(call)
	call.Span = p.from(name.Start)
	return call
}

func (p *parser) plainArgs(call *Call) {
	call.Distinct = p.acceptOne("DISTINCT", "ALL") == "DISTINCT"
	if !call.Distinct {
		if call.Star = p.accept("*"); call.Star || p.at(")") {
			return
		}
	}
	var buffer [8]Expr
	call.Args = p.exprs.list(appendList(p, buffer[:0], p.argument)...)
	p.nullTreatment(call)
	call.WithinGroup = p.orderBy()
}

func (p *parser) nullTreatment(call *Call) {
	if p.acceptAll("IGNORE", "NULLS") {
		call.NullTreatment = "IGNORE NULLS"
	} else if p.acceptAll("RESPECT", "NULLS") {
		call.NullTreatment = "RESPECT NULLS"
	}
}

// callClauses parses what may follow the arguments of an aggregate.
func (p *parser) callClauses(call *Call) {
	p.nullTreatment(call)
	if p.acceptAll("WITHIN", "GROUP") {
		p.expect("(", "ORDER", "BY")
		call.WithinGroup = commaList(p, p.orderItem)
		p.closeList(")")
	}
	if p.acceptAll("FILTER", "(") {
		p.expect("WHERE")
		call.Filter = p.expr()
		p.expect(")")
	}
	if p.accept("OVER") {
		call.Over = p.windowSpec()
	}
}

func (p *parser) argument() Expr {
	value := p.argumentValue()
	ref, ok := value.(*ColumnRef)
	if !ok || len(ref.Parts) > 1 || !p.accept("=>") {
		return value
	}
	value = p.argumentValue()
	return &NamedArg{p.from(ref.Start), ref.Parts[0], value}
}

func (p *parser) argumentValue() Expr {
	start := p.tok.Start
	switch {
	case p.accept("TABLE"):
		name := p.name()
		return p.tableArg(start, &TableName{Span: name.Span, Name: name})
	case p.at("MODEL") && p.lookahead(func() bool { p.advance(); return p.atName() }):
		p.advance()
		name := p.name()
		return &ModelArg{p.from(start), name}
	case p.atQuery():
		query := p.query()
		return &Subquery{p.from(start), query}
	}
	value := p.expr()
	if sub, ok := value.(*Subquery); ok && (p.at("PARTITION") || p.at("ORDER")) {
		return p.tableArg(start, &DerivedTable{Span: sub.Span, Query: sub.Query})
	}
	return value
}

func (p *parser) tableArg(start int32, table TableExpr) *TableArg {
	arg := &TableArg{Table: table}
	if p.acceptAll("PARTITION", "BY") {
		arg.PartitionBy = tableArgKeys(p, p.expr)
	}
	if p.acceptAll("ORDER", "BY") {
		arg.OrderBy = tableArgKeys(p, p.orderItem)
	}
	arg.Span = p.from(start)
	return arg
}

// tableArgKeys parses the keys of a table argument. Without parentheses, they
// go on for as long as a comma is followed by a bare name.
func tableArgKeys[T any](p *parser, key func() T) []T {
	if p.at("(") {
		return parenList(p, key)
	}
	keys := []T{key()}
	for p.at(",") && p.lookahead(p.bareNameFollows) {
		p.advance()
		keys = append(keys, key())
	}
	return keys
}

func (p *parser) bareNameFollows() bool {
	if p.advance(); !p.atName() {
		return false
	}
	p.advance()
	return p.acceptOne(",", ")", "ORDER", "ASC", "DESC", "NULLS") != ""
}

// asTableArg makes a subquery among a table function's arguments a TableArg.
func asTableArg(arg Expr) Expr {
	switch arg := arg.(type) {
	case *NamedArg:
		arg.Value = asTableArg(arg.Value)
	case *Subquery:
		return &TableArg{Span: arg.Span, Table: &DerivedTable{Span: arg.Span, Query: arg.Query}}
	}
	return arg
}

// symbolArg consumes one token as a Symbol.
func (p *parser) symbolArg(name string) *Symbol {
	symbol := &Symbol{p.tok.Span, name}
	p.advance()
	return symbol
}

// specialArgs parses the arguments of a function that has a syntax of its own, or returns nil.
func (p *parser) specialArgs(function string) []Expr {
	switch function {
	case "EXTRACT":
		unit := p.timeUnit()
		p.expect("FROM")
		return p.exprs.list(unit, p.expr())
	case "TIMESTAMPADD", "TIMESTAMPDIFF":
		unit := p.timeUnit()
		p.expect(",")
		return append([]Expr{unit}, p.exprList()...)
	case "FLOOR", "CEIL", "CEILING":
		args := p.exprList()
		if p.accept("TO") {
			args = append(args, p.timeUnit())
		}
		return args
	case "SUBSTRING":
		return p.keywordArgs(p.exprList(), "FROM", "FOR")
	case "POSITION":
		needle := p.exprAbove(precPredicate)
		p.expect("IN")
		return p.keywordArgs([]Expr{needle, p.expr()}, "FROM")
	case "OVERLAY":
		return p.keywordArgs(p.exprList(), "PLACING", "FROM", "FOR")
	case "CONVERT", "TRANSLATE":
		args := p.exprList()
		if p.accept("USING") {
			args = append(args, p.symbolArg(strings.ToUpper(p.tokenText())))
		}
		return args
	case "TRIM":
		return p.trimArgs()
	}
	return p.jsonArgs(function)
}

// keywordArgs adds the argument after each of the keywords, up to the first that is absent.
func (p *parser) keywordArgs(args []Expr, keywords ...string) []Expr {
	for _, keyword := range keywords {
		if !p.accept(keyword) {
			break
		}
		args = append(args, p.expr())
	}
	return args
}

func isTimeUnit(word string) bool {
	switch word {
	case "NANOSECOND", "MICROSECOND", "MILLISECOND", "SECOND", "MINUTE", "HOUR", "DAY", "WEEK", "MONTH", "QUARTER",
		"YEAR", "DECADE", "CENTURY", "MILLENNIUM", "EPOCH", "DOW", "DOY", "ISODOW", "ISOYEAR", "DAYOFWEEK", "DAYOFYEAR":
		return true
	}
	return false
}

// timeUnit parses the unit of EXTRACT and its kin. Flink 2 takes any name there, and checks it later.
func (p *parser) timeUnit() Expr {
	if isTimeUnit(p.tok.sym) {
		return p.symbolArg(p.tok.sym)
	}
	if !p.atName() {
		p.fail("a unit such as SECOND, MINUTE, HOUR or DAY")
	}
	unit := p.tokenText()
	if !p.tok.templated {
		unit = strings.TrimPrefix(strings.ToUpper(unit), "SQL_TSI_")
	}
	return p.symbolArg(unit)
}

func (p *parser) trimArgs() []Expr {
	start := p.tok.Start
	written := p.acceptOne("BOTH", "LEADING", "TRAILING")
	side := &Symbol{p.from(start), cmp.Or(written, "BOTH")}
	var chars Expr = p.literal(p.tok.Start, StringLit, " ")
	if !p.at("FROM") {
		first := p.expr()
		if !p.at("FROM") {
			if !p.at(")") {
				p.fail(`FROM or ")"`)
			}
			return p.exprs.list(side, chars, first)
		}
		chars = first
	}
	p.expect("FROM")
	return p.exprs.list(side, chars, p.expr())
}
