package sqlparse

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

func (p *parser) literal(start int32, kind LiteralKind, value string) *Literal {
	return p.literals.new(Literal{p.from(start), kind, value})
}

func (p *parser) numberLiteral() *Literal {
	start, text, kind := p.tok.Start, p.tokenText(), IntLit
	for i := range len(text) {
		if text[i] == '.' {
			kind = DecimalLit
		} else if text[i]|0x20 == 'e' {
			kind = FloatLit
		}
	}
	p.advance()
	return p.literal(start, kind, text)
}

// integer parses a small unsigned number, such as a precision.
func (p *parser) integer() int {
	n, err := strconv.ParseInt(p.tokenText(), 10, 32)
	if err != nil {
		p.fail("a whole number")
	}
	p.advance()
	return int(n)
}

// stringLiteral parses a string and those that continue it.
func (p *parser) stringLiteral() *Literal {
	start, kind := p.tok.Start, StringLit
	if p.text[start]|0x20 == 'x' {
		kind = BinaryLit
	}
	value := p.continued(p.stringValue(), func() bool { return true })
	return p.literal(start, kind, value)
}

// continued adds to a value the strings that directly follow it, for as long as they belong to it.
func (p *parser) continued(value string, belongs func() bool) string {
	if p.tok.Kind != StringToken {
		return value
	}
	parts := []string{value}
	for p.tok.Kind == StringToken && belongs() {
		parts = append(parts, p.stringValue())
	}
	return strings.Join(parts, "")
}

// stringValue parses one string and unescapes it. A placeholder stands for itself.
func (p *parser) stringValue() string {
	text := p.tokenText()
	if p.tok.templated {
		p.advance()
		return text
	}
	if p.tok.Kind != StringToken {
		p.fail("a string in single quotes")
	}
	p.advance()
	value := unquote(text[strings.IndexByte(text, '\''):])
	switch text[0] {
	case 'e', 'E':
		return unescapeC(value)
	case 'u', 'U':
		escape := `\`
		if p.accept("UESCAPE") {
			escape = p.stringValue()
		}
		return unescapeUnicode(value, escape)
	}
	return value
}

// unescapeC reads the backslash escapes of E'...'.
func unescapeC(text string) string {
	var out strings.Builder
	for text != "" {
		r, _, rest, err := strconv.UnquoteChar(text, '\'')
		if text[0] != '\\' || err != nil {
			out.WriteByte(text[0])
			text = text[1:]
			continue
		}
		out.WriteRune(r)
		text = rest
	}
	return out.String()
}

// unescapeUnicode reads the \XXXX escapes of U&'...', which are UTF-16 code units.
func unescapeUnicode(text, escape string) string {
	var units []uint16
	for text != "" && escape != "" {
		before, after, found := strings.Cut(text, escape)
		units, text = append(units, utf16.Encode([]rune(before))...), after
		if code, err := strconv.ParseUint(after[:min(4, len(after))], 16, 16); err == nil && len(after) >= 4 {
			units, text = append(units, uint16(code)), after[4:]
		} else if found {
			units, text = append(units, utf16.Encode([]rune(escape))...), strings.TrimPrefix(after, escape)
		}
	}
	return string(utf16.Decode(units)) + text
}

// typedLiteral parses DATE '...' and its kin, or returns nil if the keyword starts none.
func (p *parser) typedLiteral() Expr {
	start, kind := p.tok.Start, TimestampLit
	switch p.tok.sym {
	case "DATE":
		kind = DateLit
	case "TIME":
		kind = TimeLit
	case "DECIMAL":
		kind = DecimalLit
	}
	if p.acceptAll("TIMESTAMP", "WITH", "LOCAL", "TIME", "ZONE") {
		return p.literal(start, TimestampLTZLit, p.stringValue())
	}
	if next := p.peek(); next.Kind != StringToken && next.Kind != HolderToken {
		return nil
	}
	p.advance()
	return p.literal(start, kind, p.stringValue())
}

// interval parses what starts with INTERVAL.
func (p *parser) interval() Expr {
	start := p.tok.Start
	p.expect("INTERVAL")
	negative := p.acceptOne("-", "+") == "-"
	lit := &IntervalLit{Value: "1"}
	var factor Expr
	switch {
	case p.tok.Kind == StringToken || p.tok.templated:
		lit.Value = strings.TrimSpace(p.stringValue())
	case p.tok.Kind == NumberToken:
		lit.Value = p.numberLiteral().Value
	case p.at("("):
		factor = p.parenExpr()
	case p.atName():
		name := p.name()
		factor = p.columnRefs.new(ColumnRef(name))
	default:
		p.fail("a string such as '5'")
	}
	if negative {
		lit.Value = negate(lit.Value)
	}
	p.intervalUnits(lit)
	if lit.Span = p.from(start); factor != nil {
		return p.op(start, "*", factor, lit)
	}
	return lit
}

func negate(number string) string {
	if positive, ok := strings.CutPrefix(number, "-"); ok {
		return positive
	}
	return "-" + strings.TrimPrefix(number, "+")
}

func (p *parser) intervalUnits(lit *IntervalLit) {
	lit.Unit = p.intervalUnit()
	lit.Precision, lit.FractionPrecision = p.precisionAndScale()
	if p.accept("TO") {
		lit.ToUnit = p.intervalUnit()
		lit.FractionPrecision, _ = p.precisionAndScale()
	}
}

func (p *parser) intervalUnit() string {
	if p.tok.templated {
		return p.takeIdent().Name
	}
	switch unit := strings.TrimSuffix(p.tok.sym, "S"); unit {
	case "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND":
		p.advance()
		return unit
	}
	p.fail("a unit such as SECOND, MINUTE, HOUR or DAY")
	return ""
}
