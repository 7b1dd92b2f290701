package source

import (
	"strings"

	"flinklint/internal/flink"
	"flinklint/sqlparse"
)

// SameSQL reports whether two texts differ in no more than layout, comments, and the case
// of reserved words and built-in functions. It does not look at template tags.
func SameSQL(a, b string) bool {
	if a == b {
		return true
	}
	var buffer [128]sqlparse.Token
	tokens := buffer[:0]
	for t := range sqlparse.Tokens(a) {
		tokens = append(tokens, t)
	}
	for t := range sqlparse.Tokens(b) {
		if len(tokens) == 0 {
			return false
		}
		x, y := tokens[0].In(a), t.In(b)
		tokens = tokens[1:]
		called := len(tokens) > 0 && tokens[0].In(a) == "("
		if x != y && (t.Kind != sqlparse.WordToken || !strings.EqualFold(x, y) || !ignoresCase(x, called)) {
			return false
		}
	}
	return len(tokens) == 0
}

func ignoresCase(word string, called bool) bool {
	return sqlparse.Reserved(word) || called && flink.LookupFunction(strings.ToUpper(word)) != nil
}
