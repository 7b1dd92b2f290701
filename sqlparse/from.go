package sqlparse

import "strings"

// joins parses a FROM clause. As in Flink, a comma binds like any other join.
func (p *parser) joins() TableExpr {
	start := p.tok.Start
	left := p.tableRef()
	for {
		p.skipHolders()
		keyword := p.tok.Start
		kind, natural, ok := p.joinKind()
		if !ok {
			return left
		}
		p.link()
		join := &Join{Kind: kind, Keyword: p.from(keyword), Natural: natural, Left: left}
		join.Right = p.tableRef()
		if kind != CommaJoin {
			p.joinCondition(join)
		}
		join.Span = p.from(start)
		left = join
	}
}

func (p *parser) joinKind() (kind JoinKind, natural, ok bool) {
	if p.accept(",") {
		return CommaJoin, false, true
	}
	natural = p.accept("NATURAL")
	switch p.acceptOne("INNER", "CROSS", "LEFT", "RIGHT", "FULL") {
	case "":
		if !natural && !p.at("JOIN") {
			return 0, false, false
		}
	case "CROSS":
		kind = CrossJoin
	case "LEFT":
		kind = LeftJoin
	case "RIGHT":
		kind = RightJoin
	case "FULL":
		kind = FullJoin
	}
	if kind != InnerJoin && kind != CrossJoin {
		p.accept("OUTER")
	}
	p.expect("JOIN")
	return kind, natural, true
}

func (p *parser) joinCondition(join *Join) {
	if p.accept("USING") {
		join.Using = p.identList()
	} else if !p.atOnConflict() && p.accept("ON") {
		join.On = p.expr()
	}
}

// tableRef parses one FROM item with its alias.
func (p *parser) tableRef() TableExpr {
	p.enter()
	start := p.tok.Start
	table := p.tablePrimary()
	if p.at("PIVOT") || p.at("UNPIVOT") {
		table = p.tableOperator(start, table)
	}
	p.tableAlias(start, table)
	if p.at("MATCH_RECOGNIZE") {
		table = p.matchRecognize(start, table)
		p.tableAlias(start, table)
	}
	if p.at("TABLESAMPLE") {
		table = p.tableOperator(start, table)
	}
	p.leave()
	return table
}

// aliasOf returns where a FROM item keeps its alias and its span. A join has no alias.
func aliasOf(table TableExpr) (*Alias, *Span) {
	switch t := table.(type) {
	case *TableName:
		return &t.Alias, &t.Span
	case *DerivedTable:
		return &t.Alias, &t.Span
	case *TableFunc:
		return &t.Alias, &t.Span
	case *Unnest:
		return &t.Alias, &t.Span
	case *MatchRecognize:
		return &t.Alias, &t.Span
	}
	return nil, nil
}

func (p *parser) tableAlias(start int32, table TableExpr) {
	alias, span := aliasOf(table)
	if alias == nil {
		return
	}
	if name := p.alias(); name.Name != "" {
		*alias = Alias{name, p.optionalIdentList()}
	}
	*span = p.from(start)
}

func (p *parser) tablePrimary() TableExpr {
	start := p.tok.Start
	lateral := p.accept("LATERAL")
	switch {
	case p.at("("):
		return p.parenTable(start, lateral)
	case p.acceptAll("TABLE", "("):
		call := p.call(p.functionName())
		p.expect(")")
		return p.tableFunc(start, lateral, call)
	case p.accept("UNNEST"):
		unnest := &Unnest{Args: parenList(p, p.expr), WithOrdinality: p.acceptAll("WITH", "ORDINALITY")}
		unnest.Span = p.from(start)
		return unnest
	}
	name := p.name()
	if lateral || p.at("(") {
		return p.tableFunc(start, lateral, p.call(name, ""))
	}
	table := p.tableName(name)
	table.AsOf = p.asOf()
	table.Span = p.from(start)
	return table
}

func (p *parser) functionName() (name Name, keyword string) {
	if keyword = p.tok.sym; p.tok.class == functionWord {
		return p.simpleName(p.takeIdent()), keyword
	}
	return p.name(), ""
}

func (p *parser) tableFunc(start int32, lateral bool, call *Call) *TableFunc {
	for i, arg := range call.Args {
		call.Args[i] = asTableArg(arg)
	}
	return &TableFunc{Span: p.from(start), Lateral: lateral, Call: call}
}

func (p *parser) tableName(name Name) *TableName {
	hints := p.hints()
	return &TableName{Span: p.from(name.Start), Name: name, Hints: hints}
}

func (p *parser) asOf() Expr {
	if !p.accept("FOR") {
		return nil
	}
	p.expect("SYSTEM_TIME", "AS", "OF")
	return p.expr()
}

// parenTable parses a subquery or a join in parentheses.
func (p *parser) parenTable(start int32, lateral bool) TableExpr {
	p.expect("(")
	var query Query
	if p.atQuery() {
		query = p.query()
	} else {
		innerStart := p.tok.Start
		inner := p.joins()
		derived, ok := inner.(*DerivedTable)
		if !ok || derived.Alias.Name.Name != "" {
			p.expect(")")
			return inner
		}
		query = p.queryFrom(innerStart, derived.Query)
	}
	table := &DerivedTable{Lateral: lateral, Query: p.closeQuery(query), AsOf: p.asOf()}
	table.Span = p.from(start)
	return table
}

// tableOperator parses PIVOT, UNPIVOT or TABLESAMPLE as an opaque function of its input and its tokens.
func (p *parser) tableOperator(start int32, input TableExpr) TableExpr {
	call := &Call{Func: p.tok.sym, Args: []Expr{&TableArg{Span: input.Range(), Table: input}}}
	call.Name = p.simpleName(p.takeIdent())
	for depth, closed := 0, false; !closed || p.at("REPEATABLE"); {
		if p.atEnd() {
			p.fail(`")"`)
		}
		if closed = p.at(")") && depth == 1; p.at("(") {
			depth++
		} else if p.at(")") {
			depth--
		}
		call.Args = append(call.Args, p.symbolArg(p.tokenText()))
	}
	call.Span = p.from(start)
	return &TableFunc{Span: call.Span, Call: call}
}

// hints parses the /*+ ... */ at the current token, if there is one.
func (p *parser) hints() []*Hint {
	if !p.accept("/*+") {
		return nil
	}
	hints := commaList(p, p.hintItem)
	p.closeList("*/")
	return hints
}

func (p *parser) hintItem() *Hint {
	name := p.ident()
	hint := &Hint{Name: strings.ToUpper(name.Name)}
	if p.accept("(") {
		p.inOptions = true
		switch {
		case p.at(")"):
		case p.peek().sym == "=":
			hint.Options = commaList(p, p.hintOption)
		default:
			hint.Args = commaList(p, p.hintArg)
		}
		p.closeList(")")
		p.inOptions = false
	}
	hint.Span = p.from(name.Start)
	return hint
}

func (p *parser) hintOption() Option {
	key := p.hintArg()
	return p.optionValue(key.Name, key.Span)
}

func (p *parser) hintArg() Ident {
	switch at := p.tok.Span; p.tok.Kind {
	case StringToken:
		return Ident{Span: at, Name: p.stringValue(), Quoted: true}
	case NumberToken:
		return p.takeIdent()
	}
	return p.ident()
}
