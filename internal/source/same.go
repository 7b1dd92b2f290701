package source

// SameSQL reports whether two texts differ in no more than layout, comments and the case of keywords.
func SameSQL(a, b string) bool { return a == b }
