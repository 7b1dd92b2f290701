package job

import (
	"iter"
	"slices"
	"strings"

	"flinklint/sqlparse"
)

// A word is a token for the scans that must not depend on a text being valid Flink SQL.
type word struct {
	kind sqlparse.TokenKind
	text string
}

// is reports whether w is the given mark, or the given upper-case keyword in any case.
func (w word) is(keyword string) bool {
	return len(w.text) == len(keyword) && w.text[0]|0x20 == keyword[0]|0x20 && strings.EqualFold(w.text, keyword)
}

func (w word) isAny(keywords ...string) bool { return slices.ContainsFunc(keywords, w.is) }

func (w word) isName() bool {
	return w.kind == sqlparse.WordToken || w.kind == sqlparse.QuotedToken || w.kind == sqlparse.HolderToken
}

// name returns the identifier without its quotes. That of dbt's ref and source is their last argument.
func (w word) name() string {
	if w.kind == sqlparse.QuotedToken {
		return strings.ReplaceAll(w.text[1:len(w.text)-1], "``", "`")
	}
	if isDbtModel(w.text) {
		if parts := strings.FieldsFunc(w.text, func(r rune) bool { return r == '\'' || r == '"' }); len(parts) > 2 {
			return parts[len(parts)-2]
		}
	}
	return w.text
}

// A window is a word, at [0], and the words before it in its statement.
type window [4]word

// windows slides a window over a text. It starts afresh after each semicolon.
func windows(text string) iter.Seq[*window] {
	return func(yield func(*window) bool) {
		var w window
		for t := range sqlparse.Tokens(text) {
			w[3], w[2], w[1], w[0] = w[2], w[1], w[0], word{t.Kind, t.In(text)}
			if !yield(&w) {
				return
			}
			if w[0].text == ";" {
				w = window{}
			}
		}
	}
}

func (w *window) startsStatement() bool { return w[1].text == "" }

// A role is what a statement does with a name.
type role uint8

const (
	noRole role = iota
	creates
	writes
	reads
	calls
)

// A mention is the last part of a name, with what is done to it.
type mention struct {
	role      role
	name      string
	qualified bool
}

// mentions yields at least every name of a table, view, function, model or catalog in a text. It is much faster than parsing.
func mentions(text string) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		var s mentionScanner
		for w := range windows(text) {
			if m, ok := s.next(w); ok && !yield(m) {
				return
			}
		}
		if s.pending.role != noRole {
			yield(s.pending)
		}
	}
}

type mentionScanner struct {
	// pending is a name that may go on after a dot. expected is the role of a name that comes next.
	pending  mention
	expected role
	creating bool
	// inFrom has a bit for each open parenthesis, set while a comma at that level separates tables.
	inFrom uint64
}

func (s *mentionScanner) next(w *window) (mention, bool) {
	if s.pending.role != noRole && (w[0].text == "." || w[1].text == ".") {
		if w[0].text == "." {
			// The first of several parts can be a catalog.
			return mention{role: reads, name: s.pending.name, qualified: true}, !s.pending.qualified
		}
		s.pending.name, s.pending.qualified = w[0].name(), true
		return mention{}, false
	}
	done := s.pending
	s.pending = mention{}
	if w[0].text == "(" && done.role == noRole && w[1].isName() {
		done = mention{role: calls, name: w[1].name()}
	}
	s.advance(w)
	return done, done.role != noRole
}

func (s *mentionScanner) advance(w *window) {
	expected, t := s.expected, w[0]
	s.expected = noRole
	switch {
	case t.kind == sqlparse.PunctToken:
		s.punctuation(t.text, expected)
	case !t.isName():
	case t.isAny("CREATE", "REPLACE"):
		s.creating = s.creating || w.startsStatement()
	case t.isAny("TABLE", "VIEW", "FUNCTION", "CATALOG", "MODEL") && expected != creates:
		if s.expected = reads; s.creating {
			s.expected, s.creating = creates, false
		} else if expected == writes {
			s.expected = writes
		}
	case t.isAny("INTO", "OVERWRITE") && w[1].is("INSERT"):
		s.expected = writes
	case t.is("TO") && w[1].is("RENAME"):
		s.expected = creates
	case t.isAny("FROM", "JOIN", "APPLY"):
		s.expected, s.inFrom = reads, s.inFrom|1
	case t.isAny("LIKE", "USE"):
		s.expected = reads
	case t.isAny("SELECT", "WHERE", "GROUP", "ORDER"):
		s.inFrom &^= 1
	case expected != noRole && t.isAny("IF", "NOT", "EXISTS", "LATERAL"):
		s.expected = expected
	case expected != noRole:
		s.pending = mention{role: expected, name: t.name()}
	}
}

func (s *mentionScanner) punctuation(mark string, expected role) {
	switch mark {
	case "(":
		if s.inFrom <<= 1; expected == reads {
			s.expected, s.inFrom = reads, s.inFrom|1
		}
	case ")":
		s.inFrom >>= 1
	case ",":
		if s.inFrom&1 != 0 {
			s.expected = reads
		}
	case ";":
		s.inFrom, s.creating = 0, false
	}
}

// namesIn lists the names that have a role in a text.
func namesIn(text string, wanted role) []string {
	var names []string
	for m := range mentions(text) {
		if m.role == wanted {
			names = append(names, m.name)
		}
	}
	return names
}
