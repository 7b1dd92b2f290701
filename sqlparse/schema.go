package sqlparse

// schema parses a parenthesized list of columns, constraints and a watermark.
func (p *parser) schema(s *Schema) {
	p.expect("(")
	s.Columns = make([]*Column, 0, 16)
	for more := true; more; more = p.accept(",") {
		if !p.atHolderElement() {
			p.schemaElement(s)
		}
		p.skipHolders()
	}
	p.closeList(")")
}

// atHolderElement reports whether a placeholder stands for whole columns.
func (p *parser) atHolderElement() bool {
	if p.tok.Kind != HolderToken {
		return false
	}
	next := p.peek().sym
	return next == "," || next == ")"
}

func (p *parser) schemaElement(s *Schema) {
	switch {
	case p.at("CONSTRAINT") || p.at("PRIMARY") || p.at("UNIQUE"):
		s.Constraints = append(s.Constraints, p.constraint(nil))
	case p.at("WATERMARK") && p.peek().sym == "FOR":
		if s.Watermark != nil {
			p.refuse("a second WATERMARK, where a table can have one")
		}
		s.Watermark = p.watermark()
	default:
		column := p.column()
		if p.at("CONSTRAINT") || p.at("PRIMARY") || p.at("UNIQUE") {
			s.Constraints = append(s.Constraints, p.constraint(column))
			p.comment()
		}
		s.Columns = append(s.Columns, column)
	}
}

func (p *parser) column() *Column {
	c := p.columns.new(Column{Name: p.ident()})
	switch {
	case p.at(",") || p.at(")"):
	case p.accept("AS"):
		c.Expr = p.expr()
	default:
		c.Type = p.dataType()
		if c.Metadata = p.accept("METADATA"); c.Metadata {
			if p.accept("FROM") {
				c.MetadataKey = p.stringValue()
			}
			c.Virtual = p.accept("VIRTUAL")
		}
	}
	p.comment()
	c.Span = p.from(c.Name.Start)
	return c
}

// constraint parses a constraint of the table or, if there is one, of a column.
func (p *parser) constraint(column *Column) *Constraint {
	start := p.tok.Start
	c := &Constraint{}
	if p.accept("CONSTRAINT") {
		c.Name = p.ident()
	}
	if c.Unique = p.accept("UNIQUE"); !c.Unique {
		p.expect("PRIMARY", "KEY")
	}
	if column != nil {
		c.Columns = p.idents.list(column.Name)
	} else {
		c.Columns = p.identList()
	}
	if c.NotEnforced = p.accept("NOT"); c.NotEnforced || p.at("ENFORCED") {
		p.expect("ENFORCED")
	}
	c.Span = p.from(start)
	return c
}

func (p *parser) watermark() *Watermark {
	start := p.tok.Start
	p.expect("WATERMARK", "FOR")
	column := p.name()
	p.expect("AS")
	strategy := p.expr()
	return &Watermark{p.from(start), column, strategy}
}

// distribution parses what follows DISTRIBUTED or DISTRIBUTION.
func (p *parser) distribution() *Distribution {
	start := p.tok.Start
	d := &Distribution{}
	if p.expectAt("BY", "INTO"); p.accept("BY") {
		d.Kind, d.Columns = p.acceptOne("HASH", "RANGE"), p.identList()
	}
	if p.accept("INTO") {
		d.Buckets = p.count()
		p.expect("BUCKETS")
	}
	d.Span = p.from(start)
	return d
}
