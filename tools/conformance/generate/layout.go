package generate

import (
	"regexp"
	"strings"
	"sync"
)

// tokens matches strings, hints, words and line breaks. Generated keywords are in upper case, and names in lower case.
var tokens = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'[^']*'|/\*\+.*?\*/|[A-Za-z]\w*|\n *`) })

// layOut leaves the script as it is. An edit formats it in another style.
func (s scope) layOut(script string) string {
	if !s.chance(Layout, "restyled", 0) {
		return script
	}
	lowers, quotes := s.chance(fixed, "lowers", 60), s.chance(fixed, "quotes", 40)
	lineBreak := oneOf(s, fixed, "break", " ", "\n\t", "\r\n", "\n\n    ", " -- why; it's so\n", " /* 注释 */\n")
	return "-- Reformatted.\n" + tokens().ReplaceAllStringFunc(script, func(token string) string {
		switch first := token[0]; {
		case first == '\n':
			return lineBreak
		case lowers && 'A' <= first && first <= 'Z':
			return strings.ToLower(token)
		case quotes && 'a' <= first && first <= 'z':
			return "`" + token + "`"
		}
		return token
	})
}
