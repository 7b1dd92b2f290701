package sqlparse

import (
	"slices"
	"strings"
)

// maxPlaceholder bounds the search for the brace that closes ${x} or {x}.
const maxPlaceholder = 512

// placeholderEnd returns the end of the placeholder at i, or i if there is none.
func (s *scanner) placeholderEnd(i int) int {
	switch c, d := s.byteAt(i), s.byteAt(i+1); {
	case c == '$' && d == '{':
		return s.closingBrace(i, "\n")
	case c == '{' && d == '{':
		return max(i, s.after(i+2, "}}"))
	case c == '{' && (isLetter(d) || d == '}'):
		return s.closingBrace(i, " \t\n") // with a space, it is a JDBC escape: {fn now()}
	}
	return i
}

// closingBrace returns the end of the balanced braces from start on, or start if one of stops comes first.
func (s *scanner) closingBrace(start int, stops string) int {
	depth := 0
	for i := start; i < min(len(s.text), start+maxPlaceholder); i++ {
		switch c := s.text[i]; {
		case c == '{':
			depth++
		case c == '}' && depth == 1:
			return i + 1
		case c == '}':
			depth--
		case strings.IndexByte(stops, c) >= 0:
			return start
		}
	}
	return start
}

// firstWord splits the text of a tag or placeholder after its first word.
func firstWord(tag string) (word, rest string) {
	tag = strings.TrimLeft(tag, "${%-+ \t\r\n")
	n := 0
	for n < len(tag) && (isLetter(tag[n]) || isDigit(tag[n])) {
		n++
	}
	return tag[:n], strings.TrimSpace(tag[n:])
}

// skipTag returns the end of the {% tag %} or {{ config() }} at i, or i if there is none.
func (s *scanner) skipTag(i int) int {
	closer := "%}"
	if s.text[i+1] == '{' {
		closer = "}}"
	}
	end := s.after(i+2, closer)
	if end < 0 {
		return i
	}
	keyword, rest := firstWord(s.text[i:end])
	if closer == "}}" {
		if keyword != "config" || !strings.HasPrefix(rest, "(") {
			return i
		}
		end = s.configEnd(i, end)
	}
	if s.script == nil {
		return end
	}
	if hidesBody(keyword, rest) {
		end = s.blockEnd(end, keyword)
	}
	s.addTag(TemplateTag{span(i, end), keyword})
	return end
}

// configEnd moves end past a }} that closes nested dictionaries, not the config call at start.
func (s *scanner) configEnd(start, end int) int {
	open := strings.Count(s.text[start:end], "{") - strings.Count(s.text[start:end], "}")
	for ; open > 0 && end < len(s.text); end++ {
		switch s.text[end] {
		case '{':
			open++
		case '}':
			open--
		}
	}
	return end
}

// hidesBody reports whether the text after a tag is left out of the one reading
// that is parsed, in which each first branch is taken and each loop runs once.
func hidesBody(keyword, rest string) bool {
	switch keyword {
	case "else", "elif", "macro", "call":
		return true
	case "set":
		return !strings.Contains(rest, "=")
	case "if":
		return strings.HasPrefix(rest, "not loop.")
	}
	return false
}

// blockEnd returns the end of the tag that closes the block which is open at i.
func (s *scanner) blockEnd(i int, opener string) int {
	branch := opener == "else" || opener == "elif" || opener == "if"
	for depth := 0; ; {
		start := s.after(i, "{%")
		if start < 0 {
			return len(s.text)
		}
		if i = s.after(start, "%}"); i < 0 {
			return len(s.text)
		}
		switch keyword, _ := firstWord(s.text[start:i]); {
		case keyword == "if" || keyword == "for":
			depth++
		case depth > 0 && (keyword == "endif" || keyword == "endfor"):
			depth--
		case keyword == "end"+opener, branch && (keyword == "endif" || keyword == "endfor"):
			return i
		}
	}
}

// addTag keeps the tags in order and without repeats, though looking ahead finds them early and twice.
func (s *scanner) addTag(tag TemplateTag) {
	if i, found := s.findTag(tag.Start); !found {
		s.script.TemplateTags = slices.Insert(s.script.TemplateTags, i, tag)
	}
}

func (s *scanner) findTag(offset int32) (int, bool) {
	return slices.BinarySearchFunc(s.script.TemplateTags, offset, func(tag TemplateTag, offset int32) int {
		return int(tag.Start - offset)
	})
}

// hasTag reports whether a tag that can add or remove SQL lies within a span.
func (s *scanner) hasTag(within Span) bool {
	first, _ := s.findTag(within.Start)
	last, _ := s.findTag(within.End)
	return slices.ContainsFunc(s.script.TemplateTags[first:last], func(tag TemplateTag) bool {
		return tag.Keyword != "config"
	})
}

// hasPlaceholder reports whether a placeholder starts within a span that has just been read.
func (s *scanner) hasPlaceholder(within Span) bool {
	for _, placeholder := range slices.Backward(s.script.Placeholders) {
		if placeholder.Start < within.End {
			return placeholder.Start >= within.Start
		}
	}
	return false
}

// skipHolders passes over placeholders that stand where only a clause or a statement can.
func (p *parser) skipHolders() {
	for p.tok.Kind == HolderToken {
		keyword, _ := firstWord(p.tokenText())
		p.addTag(TemplateTag{p.tok.Span, keyword})
		p.advance()
	}
}

// dbtTable returns the table that {{ ref('t') }} or {{ source('s', 't') }} names.
func dbtTable(placeholder string) (string, bool) {
	function, rest := firstWord(placeholder)
	args, ok := strings.CutPrefix(rest, "(")
	if !ok || function != "ref" && function != "source" {
		return "", false
	}
	args, _, _ = strings.Cut(args, ")")
	table := ""
	for arg := range strings.SplitSeq(args, ",") {
		if strings.Contains(arg, "=") {
			continue
		}
		arg = strings.TrimSpace(arg)
		if table = strings.Trim(arg, `'"`); len(table) != len(arg)-2 || strings.ContainsAny(table, `'"`) {
			return "", false // the name is computed
		}
	}
	return table, table != ""
}
