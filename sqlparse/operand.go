package sqlparse

import "strings"

// parenExpr parses what starts with a parenthesis: a subquery, a row or a nested expression.
func (p *parser) parenExpr() Expr {
	start := p.tok.Start
	query, list := p.queryOrList()
	switch {
	case query != nil:
		return &Subquery{p.from(start), query}
	case len(list) > 1:
		return &Call{Span: p.from(start), Name: p.impliedName(start, "ROW"), Func: "ROW", Args: list}
	}
	return list[0]
}

// dateDifference parses the unit of (a - b) DAY, if operand is such a difference.
func (p *parser) dateDifference(start int32, operand Expr) Expr {
	difference, ok := operand.(*Op)
	if !ok || difference.Op != "-" || len(difference.Args) != 2 || p.tok.class == plainWord || !isTimeUnit(p.tok.sym) {
		return operand
	}
	unitStart := p.tok.Start
	units := &IntervalLit{Value: "1"}
	p.intervalUnits(units)
	units.Span = p.from(unitStart)
	args := p.exprs.list(difference.Args[0], difference.Args[1], units)
	return &Call{Span: p.from(start), Name: p.impliedName(start, "MINUS_DATE"), Func: "MINUS_DATE", Args: args}
}

// impliedName names a call whose function is not named in the text.
func (p *parser) impliedName(at int32, name string) Name {
	return p.simpleName(Ident{Span: Span{at, at}, Name: name})
}

func (p *parser) primary() Expr {
	start := p.tok.Start
	switch p.tok.Kind {
	case NumberToken:
		return p.numberLiteral()
	case StringToken:
		return p.stringLiteral()
	case QuotedToken, HolderToken:
		return p.named()
	case WordToken:
		if p.tok.sym == "" {
			return p.named()
		}
		return p.keywordExpr()
	}
	switch {
	case p.at("("):
		return p.dateDifference(start, p.parenExpr())
	case p.accept("?"):
		return &Placeholder{p.from(start), "?"}
	case p.at("{"):
		return p.jdbcEscape()
	}
	p.fail(anExpression)
	return nil
}

func (p *parser) keywordExpr() Expr {
	start, sym := p.tok.Start, p.tok.sym
	switch sym {
	case "NULL":
		p.advance()
		return p.literal(start, NullLit, sym)
	case "TRUE", "FALSE", "UNKNOWN":
		p.advance()
		return p.literal(start, BoolLit, sym)
	case "DATE", "TIME", "TIMESTAMP", "DECIMAL":
		if lit := p.typedLiteral(); lit != nil {
			return lit
		}
	case "DEFAULT":
		return p.symbolArg(sym)
	case "INTERVAL":
		return p.interval()
	case "CASE":
		return p.caseExpr()
	case "CAST", "TRY_CAST":
		if p.peek().sym == "(" {
			return p.cast()
		}
	case "EXISTS":
		p.expect("EXISTS", "(")
		query := p.closeQuery(p.query())
		return &Exists{p.from(start), query}
	case "ARRAY", "MAP", "MULTISET":
		if p.peek().sym == "[" {
			return p.collection()
		}
	}
	return p.keywordName()
}

// keywordName parses a keyword that is used as the name of a column or a function.
func (p *parser) keywordName() Expr {
	sym, class := p.tok.sym, p.tok.class
	switch {
	case class == plainWord:
		return p.named()
	case class != reservedWord && p.peek().sym == "(":
		return p.call(p.simpleName(p.takeIdent()), sym)
	case class != niladicWord:
		p.fail(anExpression)
	}
	name := p.simpleName(p.takeIdent())
	return &Call{Span: name.Span, Name: name, Func: sym, Niladic: true}
}

// named parses what starts with a name: a column, t.* or a call.
func (p *parser) named() Expr {
	first := p.tok
	var buffer [4]Ident
	parts := append(buffer[:0], p.takeIdent())
	for p.accept(".") {
		if p.accept("*") {
			return &Star{p.from(first.Start), p.idents.list(parts...)}
		}
		parts = append(parts, p.ident())
	}
	name := Name{p.from(first.Start), p.idents.list(parts...)}
	switch {
	case p.at("(") && len(parts) == 1:
		return p.call(name, first.sym)
	case p.at("("):
		return p.call(name, "")
	case first.Kind == HolderToken && len(parts) == 1:
		return &Placeholder{name.Span, name.In(p.text)}
	}
	return p.columnRefs.new(ColumnRef(name))
}

func (p *parser) cast() Expr {
	start := p.tok.Start
	cast := &Cast{Try: p.acceptOne("CAST", "TRY_CAST") == "TRY_CAST"}
	p.expect("(")
	cast.Expr = p.expr()
	p.expect("AS")
	cast.Type = p.dataType()
	p.expect(")")
	cast.Span = p.from(start)
	return cast
}

func (p *parser) caseExpr() Expr {
	start := p.tok.Start
	p.expect("CASE")
	c := &Case{}
	if !p.at("WHEN") {
		c.Operand = p.expr()
	}
	for len(c.Whens) == 0 || p.at("WHEN") {
		c.Whens = append(c.Whens, p.when(c.Operand != nil))
	}
	if p.accept("ELSE") {
		c.Else = p.expr()
	}
	p.expect("END")
	c.Span = p.from(start)
	return c
}

func (p *parser) when(severalValues bool) *When {
	start := p.tok.Start
	p.expect("WHEN")
	when := &When{}
	if severalValues {
		when.Values = p.exprList()
	} else {
		when.Values = p.exprs.list(p.expr())
	}
	p.expect("THEN")
	when.Then = p.expr()
	when.Span = p.from(start)
	return when
}

// collection parses ARRAY[...] or MAP[...].
func (p *parser) collection() Expr {
	call := &Call{Func: p.tok.sym}
	call.Name = p.simpleName(p.takeIdent())
	if p.expect("["); !p.at("]") {
		call.Args = p.exprList()
	}
	p.closeList("]")
	call.Span = p.from(call.Name.Start)
	return call
}

// jdbcEscape parses {fn f(x)}, {d '...'}, {t '...'} or {ts '...'}.
func (p *parser) jdbcEscape() Expr {
	start := p.tok.Start
	p.expect("{")
	var kind LiteralKind
	switch strings.ToLower(p.tokenText()) {
	case "fn":
		p.advance()
		call := p.expr()
		p.expect("}")
		return call
	case "d":
		kind = DateLit
	case "t":
		kind = TimeLit
	case "ts":
		kind = TimestampLit
	default:
		p.fail("a placeholder's name right after the brace")
	}
	p.advance()
	value := p.stringValue()
	p.expect("}")
	return p.literal(start, kind, value)
}
