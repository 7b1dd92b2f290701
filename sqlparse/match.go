package sqlparse

func (p *parser) matchRecognize(start int32, input TableExpr) *MatchRecognize {
	p.expect("MATCH_RECOGNIZE", "(")
	m := &MatchRecognize{Input: input, PartitionBy: p.partitionBy(), OrderBy: p.orderBy()}
	if p.accept("MEASURES") {
		m.Measures = commaList(p, p.selectItem)
	}
	if rows := p.acceptOne("ONE", "ALL"); rows != "" {
		m.AllRows = rows == "ALL"
		p.expectOne("ROW", "ROWS")
		p.expect("PER", "MATCH")
	}
	if p.accept("AFTER") {
		p.afterMatch(m)
	}
	p.expect("PATTERN", "(")
	m.Pattern = p.pattern()
	p.expect(")")
	if p.accept("WITHIN") {
		m.Within = p.primary()
	}
	if p.accept("SUBSET") {
		m.Subsets = commaList(p, p.subset)
	}
	p.expect("DEFINE")
	m.Defines = commaList(p, p.define)
	p.closeList(")")
	m.Span = p.from(start)
	return m
}

func (p *parser) afterMatch(m *MatchRecognize) {
	p.expect("MATCH", "SKIP")
	switch {
	case p.expectOne("PAST", "TO") == "PAST":
		p.expect("LAST", "ROW")
		m.Skip = "PAST LAST ROW"
	case p.acceptAll("NEXT", "ROW"):
		m.Skip = "TO NEXT ROW"
	case p.accept("FIRST"):
		m.Skip, m.SkipTo = "TO FIRST", p.ident()
	default:
		p.accept("LAST")
		m.Skip, m.SkipTo = "TO LAST", p.ident()
	}
}

func (p *parser) subset() *Subset {
	name := p.ident()
	p.expect("=")
	vars := p.identList()
	return &Subset{p.from(name.Start), name, vars}
}

func (p *parser) define() *SelectItem {
	name := p.ident()
	p.expect("AS")
	condition := p.expr()
	return &SelectItem{p.from(name.Start), condition, name}
}

func (p *parser) pattern() *Pattern {
	p.enter()
	start := p.tok.Start
	branches := []*Pattern{p.patternSequence()}
	for p.accept("|") {
		branches = append(branches, p.patternSequence())
	}
	p.leave()
	return p.patternOf(start, PatternAlternation, branches)
}

// patternOf combines items, unless there is only one.
func (p *parser) patternOf(start int32, kind PatternKind, items []*Pattern) *Pattern {
	if len(items) == 1 {
		return items[0]
	}
	return &Pattern{Span: p.from(start), Kind: kind, Items: items}
}

func (p *parser) patternSequence() *Pattern {
	start := p.tok.Start
	items := []*Pattern{p.patternFactor()}
	for p.atName() || p.at("(") || p.at("{") || p.at("PERMUTE") {
		items = append(items, p.patternFactor())
	}
	return p.patternOf(start, PatternSequence, items)
}

func (p *parser) patternFactor() *Pattern {
	start := p.tok.Start
	item := p.patternPrimary()
	low, high, ok := p.quantifier()
	if !ok {
		return item
	}
	reluctant := p.accept("?")
	return &Pattern{Span: p.from(start), Kind: PatternRepeat, Items: []*Pattern{item}, Min: low, Max: high, Reluctant: reluctant}
}

func (p *parser) quantifier() (low, high int, ok bool) {
	switch {
	case p.accept("*"):
		return 0, -1, true
	case p.accept("+"):
		return 1, -1, true
	case p.accept("?"):
		return 0, 1, true
	case !p.at("{") || p.peek().sym == "-":
		return 0, 0, false
	}
	if p.advance(); !p.at(",") {
		low = p.integer()
	}
	if high = low; p.accept(",") {
		if high = -1; !p.at("}") {
			high = p.integer()
		}
	}
	p.expect("}")
	return low, high, true
}

func (p *parser) patternPrimary() *Pattern {
	start := p.tok.Start
	pattern := &Pattern{}
	switch {
	case p.accept("("):
		pattern = p.pattern()
		p.expect(")")
		return pattern
	case p.acceptAll("{", "-"):
		pattern.Kind, pattern.Items = PatternExclude, []*Pattern{p.pattern()}
		p.expect("-", "}")
	case p.accept("PERMUTE"):
		pattern.Kind, pattern.Items = PatternPermute, parenList(p, p.pattern)
	case p.at("^") || p.tokenText() == "$":
		pattern.Kind, pattern.Var = PatternAnchor, p.takeIdent()
	default:
		pattern.Var = p.ident()
	}
	pattern.Span = p.from(start)
	return pattern
}
