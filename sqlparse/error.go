package sqlparse

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// fail abandons the statement because the current token is not what was expected.
func (p *parser) fail(expected string) {
	if p.tok.Kind == InvalidToken {
		panic(p.invalidToken())
	}
	p.quotesSlipped = p.quotesSlipped || p.touchesQuote()
	panic(&Error{Span: p.tok.Span, Expected: expected, Found: p.describeToken(), Hint: p.hint(expected)})
}

// refuse abandons the statement at the current token for a reason of its own.
func (p *parser) refuse(reason string) {
	panic(&Error{Span: p.tok.Span, Found: reason})
}

// oneOf lists symbols for a message: A, B or ")".
func oneOf(syms ...string) string {
	var list strings.Builder
	for i, sym := range syms {
		switch {
		case i > 0 && i == len(syms)-1:
			list.WriteString(" or ")
		case i > 0:
			list.WriteString(", ")
		}
		if !isLetter(sym[0]) {
			sym = strconv.Quote(sym)
		}
		list.WriteString(sym)
	}
	return list.String()
}

// mayBeSecret reports whether the token could be the inside of a string whose quotes went wrong.
func (p *parser) mayBeSecret() bool { return p.inOptions || p.quotesSlipped }

func (p *parser) touchesQuote() bool {
	return p.tok.Start > 0 && p.text[p.tok.Start-1] == '\'' && p.tok.Kind != PunctToken || p.byteAt(int(p.tok.End)) == '\''
}

func (p *parser) describeToken() string {
	switch {
	case p.tok.Kind == EOFToken:
		return "the end of the text"
	case p.tok.Kind == StringToken:
		return "a string"
	case p.tok.Kind == HolderToken:
		return "a placeholder"
	case p.tok.Kind == PunctToken:
		return strconv.Quote(p.tok.sym)
	case p.mayBeSecret() && !p.atForgottenSemicolon():
		return "text outside single quotes"
	case p.tok.class != plainWord:
		return "keyword " + p.tok.sym
	}
	return fmt.Sprintf("%.60q", p.tokenText())
}

// hint recognizes the mistakes that people make most.
func (p *parser) hint(expected string) string {
	switch {
	case p.at("!="):
		return "Flink spells it <>"
	case p.at("=="):
		return "Flink spells it ="
	case p.at("::"):
		return "write CAST(value AS type)"
	case p.at("/*+"):
		return "a hint goes right after SELECT or a table's name"
	case p.atForgottenSemicolon():
		return "end the statement before it with a semicolon"
	case p.end > 0 && p.text[p.end-1] == ',' && (p.at(")") || p.at("FROM") || p.atEnd()):
		return "remove the comma before it"
	case p.tok.class != plainWord && !p.mayBeSecret() && p.readsAsName(expected):
		return "it is reserved, so as a name it needs backticks: `" + p.tokenText() + "`"
	case strings.HasPrefix(expected, `","`) && p.atOperand():
		return "is a comma missing before it?"
	}
	return ""
}

// readsAsName reports whether what follows a reserved word suggests that it was meant as a name.
func (p *parser) readsAsName(expected string) bool {
	next := p.peek()
	if expected != aName && expected != anExpression {
		return !p.atClause() && followsAlias(next)
	}
	return next.sym != "(" && (!p.atClause() || followsAlias(next) || next.sym == "." || builtinType(next.sym) != "")
}

// atOperand reports whether the current token can only start an expression or a definition.
func (p *parser) atOperand() bool {
	return p.atName() || p.tok.Kind == StringToken || p.tok.class > reservedWord || p.at("CASE") || p.at("CAST")
}

func (p *parser) atClause() bool {
	switch p.tok.sym {
	case "SELECT", "FROM", "WHERE", "GROUP", "HAVING", "ORDER", "BY", "LIMIT", "UNION", "JOIN", "ON", "AS", "WITH",
		"AND", "OR", "NOT", "NULL", "WHEN", "THEN", "ELSE", "END", "TABLE", "CREATE", "INSERT", "INTO", "PRIMARY":
		return true
	}
	return false
}

// invalidToken explains a token that is wrong wherever it stands.
func (p *parser) invalidToken() *Error {
	text := p.tokenText()
	opener := Span{p.tok.Start, p.tok.Start + 1}
	switch {
	case text[0] == '"':
		return &Error{Span: p.tok.Span, Found: "text in double quotes", Hint: "Flink writes strings as 'text' and names as `name`"}
	case text[0] == '`':
		return &Error{Span: opener, Found: "a backtick that is not closed on its line"}
	case text[0] == '/':
		return &Error{Span: opener, Found: "a comment that is never closed"}
	case text[0] == '{':
		return &Error{Span: opener, Found: "a template tag that is never closed"}
	case text[0] == '\'' || isLetter(text[0]):
		return &Error{Span: opener, Found: "a string that is never closed"}
	}
	found, hint := describeCharacter(text)
	return &Error{Span: p.tok.Span, Found: found, Hint: hint}
}

// fullWidthOffset is the distance from ASCII to its full-width forms.
const fullWidthOffset = '！' - '!'

func describeCharacter(text string) (found, hint string) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("byte 0x%02X, which is not UTF-8", text[0]), "save the file as UTF-8"
	case r == '\u00a0' || r == '\u202f':
		return fmt.Sprintf("a non-breaking space (%U)", r), "replace it with a plain space"
	case r == '\u3000':
		return "a full-width space (U+3000)", "replace it with a plain space"
	case unicode.IsSpace(r):
		return fmt.Sprintf("a typographic space (%U)", r), "replace it with a plain space"
	case !unicode.IsGraphic(r):
		return fmt.Sprintf("an invisible character (%U)", r), "delete it"
	case '！' <= r && r <= '～':
		return fmt.Sprintf("the full-width character %q (%U)", text, r), fmt.Sprintf("replace it with %q", string(r-fullWidthOffset))
	case '‘' <= r && r <= '”':
		return fmt.Sprintf("the curly quote %s (%U)", text, r), "replace it with '"
	case r == '#':
		return `the character "#"`, "a comment starts with --"
	}
	return fmt.Sprintf("the character %q (%U)", text, r), ""
}
