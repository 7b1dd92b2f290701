package mysql

import (
	"iter"
	"strings"

	"flinklint/sqlparse"
)

// token is a word, a quoted name or string with its quotes, or one other character.
type token struct {
	text  string
	start int32
}

// tokens is a statement or a part of one, from which keywords are consumed in front.
type tokens []token

// statements yields the statements that can define a table, split as the mysql client
// would. The tokens of the others, such as a dump's INSERTs, are not kept.
func statements(text string) iter.Seq[tokens] {
	return func(yield func(tokens) bool) {
		delimiter := ";"
		var statement tokens
		for i := skipSpace(text, 0); i < len(text); i = skipSpace(text, i) {
			if strings.HasPrefix(text[i:], delimiter) {
				if len(statement) > 1 && !yield(statement) {
					return
				}
				statement, i = nil, i+len(delimiter)
				continue
			}
			end := tokenEnd(text, i, delimiter)
			if len(statement) == 0 && strings.EqualFold(text[i:end], "DELIMITER") {
				line, _, _ := strings.Cut(text[end:], "\n")
				if words := strings.Fields(line); len(words) > 0 {
					delimiter = words[0]
				}
				end += len(line)
			} else if len(statement) == 0 || statement.at("CREATE", "ALTER", "DROP", "RENAME", "USE") {
				statement = append(statement, token{text[i:end], int32(i)})
			}
			i = end
		}
		if len(statement) > 1 {
			yield(statement)
		}
	}
}

// skipSpace passes over blanks and comments. Dumps put no table in a /*! comment, so those go too.
func skipSpace(text string, i int) int {
	for i < len(text) {
		closer := "\n"
		switch rest := text[i:]; {
		case rest[0] <= ' ':
			i++
			continue
		case strings.HasPrefix(rest, "/*"):
			closer, i = "*/", i+2
		case rest[0] != '#' && !strings.HasPrefix(rest, "--"):
			return i
		}
		_, after, _ := strings.Cut(text[i:], closer)
		i = len(text) - len(after)
	}
	return i
}

func tokenEnd(text string, start int, delimiter string) int {
	if quote := text[start]; quote == '\'' || quote == '"' || quote == '`' {
		return quoteEnd(text, start)
	}
	i := start
	for i < len(text) && isWordByte(text[i]) && !strings.HasPrefix(text[i:], delimiter) {
		i++
	}
	if rest := text[start:]; i == start+1 && strings.HasPrefix(rest, "${") { // a Flyway placeholder
		i = start + strings.IndexByte(rest[:min(len(rest), 200)], '}') + 1
	}
	return max(i, start+1)
}

func isWordByte(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' || c == '$' || c >= 0x80
}

func quoteEnd(text string, start int) int {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote != '`', c == quote && i+1 < len(text) && text[i+1] == quote:
			i++
		case c == quote:
			return i + 1
		}
	}
	return len(text)
}

// at reports whether the first token is one of the words.
func (t tokens) at(words ...string) bool {
	for _, word := range words {
		if len(t) > 0 && strings.EqualFold(t[0].text, word) {
			return true
		}
	}
	return false
}

// accept consumes a sequence of words, or nothing if they are not all there.
func (t *tokens) accept(words ...string) bool {
	rest := *t
	for _, word := range words {
		if !rest.at(word) {
			return false
		}
		rest = rest[1:]
	}
	*t = rest
	return true
}

// skip consumes any of the words, for as long as they come.
func (t *tokens) skip(words ...string) {
	for t.at(words...) {
		*t = (*t)[1:]
	}
}

// name consumes an identifier, or returns "" at the end.
func (t *tokens) name() string {
	if len(*t) == 0 {
		return ""
	}
	text := (*t)[0].text
	*t = (*t)[1:]
	if quote := text[:1]; len(text) > 1 && (quote == "`" || quote == `"`) {
		return strings.ReplaceAll(text[1:len(text)-1], quote+quote, quote)
	}
	return text
}

// group consumes a pair of parentheses and returns what is between them.
func (t *tokens) group() tokens {
	all, depth := *t, 0
	for i, tok := range all {
		if depth += tok.nesting(); depth <= 0 {
			if i > 0 {
				*t = all[i+1:]
				return all[1:i]
			}
			break
		}
	}
	return nil
}

func (t token) nesting() int {
	switch t.text {
	case "(":
		return 1
	case ")":
		return -1
	}
	return 0
}

// items splits the tokens at the commas outside parentheses.
func (t tokens) items() (items []tokens) {
	start, depth := 0, 0
	for i := 0; i <= len(t); i++ {
		if i < len(t) {
			if depth += t[i].nesting(); depth > 0 || t[i].text != "," {
				continue
			}
		}
		if i > start {
			items = append(items, t[start:i])
		}
		start = i + 1
	}
	return items
}

func (t tokens) span() sqlparse.Span {
	last := t[len(t)-1]
	return sqlparse.Span{Start: t[0].start, End: last.start + int32(len(last.text))}
}

// String returns the text without comments.
func (t tokens) String() string {
	var text strings.Builder
	for i, tok := range t {
		if i > 0 && tok.start > t[i-1:i].span().End {
			text.WriteByte(' ')
		}
		text.WriteString(tok.text)
	}
	return text.String()
}
