package sqlparse

// atQuery reports whether a query starts here. One in parentheses needs more context to tell.
func (p *parser) atQuery() bool {
	return p.at("SELECT") || p.at("WITH") || p.at("VALUES") || p.at("TABLE") && p.peek().sym != "("
}

func (p *parser) query() Query {
	p.enter()
	var query Query
	if p.at("WITH") {
		query = p.with()
	} else {
		start := p.tok.Start
		query = p.queryFrom(start, p.queryTerm())
	}
	p.leave()
	return query
}

// closeQuery consumes the parenthesis after a query.
func (p *parser) closeQuery(query Query) Query {
	p.expect(")")
	return query
}

// queryFrom parses the rest of a query whose first term has been read.
func (p *parser) queryFrom(start int32, first Query) Query {
	query := p.setOps(start, p.intersections(start, first), func() Query {
		start := p.tok.Start
		return p.intersections(start, p.queryTerm())
	}, "UNION", "EXCEPT")
	return p.ordered(start, query)
}

func (p *parser) intersections(start int32, first Query) Query {
	return p.setOps(start, first, p.queryTerm, "INTERSECT")
}

// setOps parses a chain of the operators of one precedence.
func (p *parser) setOps(start int32, left Query, operand func() Query, operators ...string) Query {
	var chain *SetOp
	for op := p.acceptOne(operators...); op != ""; op = p.acceptOne(operators...) {
		all := p.acceptOne("ALL", "DISTINCT") == "ALL"
		if chain == nil || chain.Op != op || chain.All != all {
			p.link()
			chain = &SetOp{Op: op, All: all, Inputs: []Query{left}}
			left = chain
		}
		chain.Inputs = append(chain.Inputs, operand())
		chain.Span = p.from(start)
	}
	return left
}

func (p *parser) queryTerm() Query {
	start := p.tok.Start
	switch {
	case p.at("SELECT"):
		return p.selectQuery()
	case p.accept("("):
		return p.closeQuery(p.query())
	case p.acceptOne("VALUES", "VALUE") != "":
		rows := commaList(p, p.valuesRow)
		return &Values{p.from(start), rows}
	case p.accept("TABLE"):
		table := p.tableName(p.name())
		return &TableQuery{p.from(start), table}
	}
	p.fail("SELECT or another query")
	return nil
}

func (p *parser) valuesRow() *ValuesRow {
	start := p.tok.Start
	value := p.expr()
	if row, ok := value.(*Call); ok && row.Func == "ROW" {
		return &ValuesRow{p.from(start), row.Args}
	}
	return &ValuesRow{p.from(start), p.exprs.list(value)}
}

func (p *parser) with() Query {
	start := p.tok.Start
	p.expect("WITH")
	with := &With{Recursive: p.accept("RECURSIVE"), CTEs: commaList(p, p.cte), Body: p.query()}
	with.Span = p.from(start)
	return with
}

func (p *parser) cte() *CTE {
	cte := &CTE{Name: p.ident(), Columns: p.optionalIdentList()}
	p.expect("AS", "(")
	cte.Query = p.closeQuery(p.query())
	cte.Span = p.from(cte.Name.Start)
	return cte
}

// ordered parses ORDER BY, LIMIT, OFFSET and FETCH, if there are any.
func (p *parser) ordered(start int32, query Query) Query {
	if !p.at("ORDER") && !p.at("LIMIT") && !p.at("OFFSET") && !p.at("FETCH") {
		return query
	}
	clauses := p.tok.Start
	ordered := &OrderedQuery{Query: query, OrderBy: p.orderBy()}
	if p.accept("LIMIT") && !p.accept("ALL") {
		ordered.Limit = p.count()
	}
	if p.accept("OFFSET") {
		ordered.Offset = p.count()
		p.acceptOne("ROW", "ROWS")
	}
	if p.accept("FETCH") {
		p.expectOne("FIRST", "NEXT")
		ordered.Limit = p.count()
		p.expectOne("ROW", "ROWS")
		p.expect("ONLY")
	}
	ordered.Span, ordered.Clauses = p.from(start), p.from(clauses)
	return ordered
}

// count parses a number of rows or buckets.
func (p *parser) count() Expr {
	if p.tok.Kind != NumberToken && p.tok.Kind != HolderToken && !p.at("?") {
		p.fail("a number")
	}
	return p.primary()
}

func (p *parser) orderBy() []*OrderItem {
	if !p.accept("ORDER") {
		return nil
	}
	p.expect("BY")
	return commaList(p, p.orderItem)
}

func (p *parser) orderItem() *OrderItem {
	start := p.tok.Start
	item := &OrderItem{Expr: p.expr(), Desc: p.acceptOne("ASC", "DESC") == "DESC"}
	if p.skipHolders(); p.accept("NULLS") {
		item.Nulls = p.expectOne("FIRST", "LAST")
	}
	item.Span = p.from(start)
	return item
}

func (p *parser) selectQuery() *Select {
	start := p.tok.Start
	p.expect("SELECT")
	s := &Select{Hints: p.hints()}
	p.accept("STREAM")
	s.Distinct = p.acceptOne("DISTINCT", "ALL") == "DISTINCT"
	s.Items = commaList(p, p.selectItem)
	if p.accept("FROM") {
		s.From = p.joins()
	} else if p.atOperand() || p.at("(") || p.at(".") {
		p.fail(`"," or FROM`)
	}
	s.Where = p.clause("WHERE")
	if p.at("GROUP") {
		s.GroupBy = p.groupBy()
	}
	s.Having = p.clause("HAVING")
	if p.accept("WINDOW") {
		s.Windows = commaList(p, p.namedWindow)
	}
	s.Qualify = p.clause("QUALIFY")
	s.Span = p.from(start)
	return s
}

// clause parses a keyword and its condition, if the keyword is next.
func (p *parser) clause(keyword string) Expr {
	if p.skipHolders(); !p.accept(keyword) {
		return nil
	}
	condition := p.expr()
	p.skipHolders()
	return condition
}

func (p *parser) selectItem() *SelectItem {
	start := p.tok.Start
	if p.accept("*") {
		star := &Star{Span: p.from(start)}
		return p.selectItems.new(SelectItem{Span: star.Span, Expr: star})
	}
	value, alias := p.expr(), p.alias()
	return p.selectItems.new(SelectItem{p.from(start), value, alias})
}

func (p *parser) groupBy() *GroupBy {
	start := p.tok.Start
	p.expect("GROUP", "BY")
	group := &GroupBy{Distinct: p.acceptOne("DISTINCT", "ALL") == "DISTINCT", Items: commaList(p, p.groupItem)}
	group.Span = p.from(start)
	return group
}

func (p *parser) groupItem() Expr {
	start := p.tok.Start
	switch {
	case p.acceptAll("(", ")"):
		return &Call{Span: p.from(start), Name: p.impliedName(start, "ROW"), Func: "ROW"}
	case p.acceptAll("GROUPING", "SETS"):
		p.enter()
		sets := parenList(p, p.groupItem)
		p.leave()
		return &Call{Span: p.from(start), Name: p.impliedName(start, "GROUPING SETS"), Func: "GROUPING SETS", Args: sets}
	}
	return p.expr()
}

func (p *parser) namedWindow() *NamedWindow {
	name := p.ident()
	p.expect("AS")
	spec := p.windowSpec()
	return &NamedWindow{p.from(name.Start), name, spec}
}

func (p *parser) windowSpec() *WindowSpec {
	start := p.tok.Start
	if p.atName() {
		base := p.ident()
		return &WindowSpec{Span: base.Span, Base: base}
	}
	p.expect("(")
	spec := &WindowSpec{}
	if p.atName() {
		spec.Base = p.ident()
	}
	spec.PartitionBy, spec.OrderBy = p.partitionBy(), p.orderBy()
	if p.at("ROWS") || p.at("RANGE") {
		spec.Frame = p.frame()
	}
	p.expect(")")
	spec.Span = p.from(start)
	return spec
}

func (p *parser) partitionBy() []Expr {
	if !p.accept("PARTITION") {
		return nil
	}
	p.expect("BY")
	return p.exprList()
}

func (p *parser) frame() *Frame {
	start := p.tok.Start
	frame := &Frame{Rows: p.expectOne("ROWS", "RANGE") == "ROWS"}
	between := p.accept("BETWEEN")
	if frame.Lower = p.frameBound(); between {
		p.expect("AND")
		frame.Upper = p.frameBound()
	}
	frame.Span = p.from(start)
	return frame
}

func (p *parser) frameBound() FrameBound {
	switch {
	case p.accept("CURRENT"):
		p.expect("ROW")
		return FrameBound{Kind: CurrentRow}
	case p.acceptAll("UNBOUNDED", "PRECEDING"):
		return FrameBound{Kind: UnboundedPreceding}
	case p.acceptAll("UNBOUNDED", "FOLLOWING"):
		return FrameBound{Kind: UnboundedFollowing}
	}
	offset := p.expr()
	if p.expectOne("PRECEDING", "FOLLOWING") == "PRECEDING" {
		return FrameBound{Preceding, offset}
	}
	return FrameBound{Following, offset}
}
