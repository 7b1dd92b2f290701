package sqlparse

import "strings"

// Phrases for what was expected, which hints look for too.
const (
	aName        = "a name"
	anExpression = "an expression"
)

func (p *parser) atName() bool {
	kind := p.tok.Kind
	return kind == WordToken && p.tok.class == plainWord || kind == QuotedToken || kind == HolderToken
}

func (p *parser) ident() Ident {
	if !p.atName() {
		p.fail(aName)
	}
	return p.takeIdent()
}

// takeIdent consumes the current token as an identifier, even if it is reserved.
func (p *parser) takeIdent() Ident {
	id := Ident{Span: p.tok.Span, Name: p.tokenText(), Templated: p.tok.templated}
	switch p.tok.Kind {
	case QuotedToken:
		if id.Name, id.Quoted = unquote(id.Name), true; id.Name == "" {
			p.refuse("an empty name")
		}
	case HolderToken:
		if table, ok := dbtTable(id.Name); ok {
			id.Name, id.Templated = table, false
		}
	}
	p.advance()
	return id
}

// unquote strips the quotes around text and undoubles those within.
func unquote(text string) string {
	inner := text[1 : len(text)-1]
	if strings.IndexByte(inner, text[0]) < 0 {
		return inner
	}
	quote := text[:1]
	return strings.ReplaceAll(inner, quote+quote, quote)
}

func (p *parser) name() Name {
	start := p.tok.Start
	var buffer [4]Ident
	parts := append(buffer[:0], p.ident())
	for p.accept(".") {
		parts = append(parts, p.ident())
	}
	return Name{p.from(start), p.idents.list(parts...)}
}

func (p *parser) simpleName(id Ident) Name { return Name{id.Span, p.idents.list(id)} }

// targetName parses the name that the statement is about, and keeps it in case the statement fails.
func (p *parser) targetName() Name {
	p.target = p.name()
	return p.target
}

func (p *parser) identList() []Ident { return parenList(p, p.ident) }

// optionalIdentList parses (a, b) if a parenthesis is next.
func (p *parser) optionalIdentList() []Ident {
	if !p.at("(") {
		return nil
	}
	return p.identList()
}

// alias parses [AS] name, if there is one. Without AS, a placeholder could be
// any clause, so it is passed over, and some unreserved keywords start a clause.
func (p *parser) alias() Ident {
	if p.accept("AS") {
		return p.ident()
	}
	if p.skipHolders(); !p.atName() || p.at("QUALIFY") && !followsAlias(p.peek()) {
		return Ident{}
	}
	return p.takeIdent()
}

func followsAlias(next token) bool {
	return next.Kind == EOFToken || next.sym == "," || next.sym == ")" || next.sym == ";" || next.sym == "FROM" || next.sym == "WHERE"
}
