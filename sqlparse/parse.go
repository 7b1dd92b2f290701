package sqlparse

// Parse reads a script of statements that are separated by semicolons.
func Parse(text string) *Script {
	all := Span{End: int32(len(text))}
	err := &Error{Span: all, Found: "the parser is not written yet"}
	return &Script{Statements: []Stmt{&BadStmt{Span: all, Err: err}}, Errors: []*Error{err}}
}
