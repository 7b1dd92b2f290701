package sqlparse

import "cmp"

// jsonArgs parses the arguments of a JSON function, or returns nil for any other.
func (p *parser) jsonArgs(function string) []Expr {
	switch function {
	case "JSON_OBJECT", "JSON_OBJECTAGG":
		return p.jsonConstructor("NULL ON NULL", p.jsonEntry)
	case "JSON_ARRAY", "JSON_ARRAYAGG":
		return p.jsonConstructor("ABSENT ON NULL", func(args []Expr) []Expr { return append(args, p.jsonValue()) })
	case "JSON_VALUE", "JSON_QUERY", "JSON_EXISTS":
		args := p.exprList()
		for !p.at(")") {
			args = p.jsonClause(args)
		}
		return args
	}
	return nil
}

func (p *parser) jsonConstructor(defaultOnNull string, appendItem func([]Expr) []Expr) []Expr {
	onNull := &Symbol{p.from(p.tok.Start), defaultOnNull}
	args := []Expr{onNull}
	if !p.at(")") && !p.lookahead(func() bool { return p.onNull() != "" }) {
		for args = appendItem(args); p.accept(","); {
			args = appendItem(args)
		}
	}
	start := p.tok.Start
	if written := p.onNull(); written != "" {
		*onNull = Symbol{p.from(start), written}
	}
	return args
}

func (p *parser) onNull() string {
	switch {
	case p.acceptAll("NULL", "ON", "NULL"):
		return "NULL ON NULL"
	case p.acceptAll("ABSENT", "ON", "NULL"):
		return "ABSENT ON NULL"
	}
	return ""
}

// jsonEntry parses [KEY] k VALUE v, or k : v. KEY can also be the name of a column.
func (p *parser) jsonEntry(args []Expr) []Expr {
	if p.at("KEY") {
		if next := p.peek().sym; next != "VALUE" && next != ":" && next != "." {
			p.advance()
		}
	}
	key := p.expr()
	p.expectOne("VALUE", ":")
	return append(args, key, p.jsonValue())
}

func (p *parser) jsonValue() Expr {
	start := p.tok.Start
	value := p.expr()
	if p.acceptAll("FORMAT", "JSON") {
		return p.op(start, "FORMAT JSON", value)
	}
	return value
}

// jsonClause parses one of the clauses that follow a JSON path.
func (p *parser) jsonClause(args []Expr) []Expr {
	start := p.tok.Start
	var value Expr
	behavior := p.acceptOne("RETURNING", "WITH", "WITHOUT", "DEFAULT", "EMPTY", "NULL", "ERROR", "TRUE", "FALSE", "UNKNOWN")
	switch behavior {
	case "":
		p.fail(`RETURNING, a clause such as NULL ON ERROR, or ")"`)
	case "RETURNING":
		return append(args, p.dataType())
	case "WITH", "WITHOUT":
		if behavior == "WITH" {
			behavior += " " + cmp.Or(p.acceptOne("CONDITIONAL", "UNCONDITIONAL"), "UNCONDITIONAL")
		}
		p.accept("ARRAY")
		p.expect("WRAPPER")
		return append(args, &Symbol{p.from(start), behavior + " ARRAY WRAPPER"})
	case "DEFAULT":
		value = p.expr()
	case "EMPTY":
		behavior += " " + p.expectOne("ARRAY", "OBJECT")
	}
	p.expect("ON")
	behavior += " ON " + p.expectOne("EMPTY", "ERROR")
	if args = append(args, &Symbol{p.from(start), behavior}); value != nil {
		args = append(args, value)
	}
	return args
}
