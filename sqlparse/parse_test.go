package sqlparse

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// arrow separates a case's SQL from its result. In the SQL, ⏎ is a line break.
const arrow = "  →  "

// golden holds each line of a file in testdata to what describe says of its SQL.
func golden(t *testing.T, file string, describe func(sql string) string) {
	lines := readLines(t, file)
	for i, line := range lines {
		sql, ok := caseOf(line)
		if !ok {
			continue
		}
		checkScript(t, sql)
		written, _, _ := strings.Cut(line, arrow)
		if lines[i] = written + arrow + describe(sql); lines[i] != line && !*update {
			t.Errorf("%s:%d:\n got %s\nwant %s", file, i+1, lines[i], line)
		}
	}
	if *update {
		if err := os.WriteFile("testdata/"+file, []byte(strings.Join(lines, "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func readLines(t testing.TB, file string) []string {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(data), "\n")
}

func caseOf(line string) (string, bool) {
	sql, _, _ := strings.Cut(line, arrow)
	return strings.ReplaceAll(sql, "⏎", "\n"), line != "" && !strings.HasPrefix(line, "# ")
}

func TestExpressions(t *testing.T) {
	golden(t, "expressions.txt", func(sql string) string {
		script := Parse("SELECT " + sql)
		if len(script.Errors) > 0 {
			t.Errorf("%s: %v", sql, script.Errors[0])
			return ""
		}
		var items []string
		for _, item := range script.Statements[0].(*QueryStmt).Query.(*Select).Items {
			items = append(items, dump(item.Expr))
		}
		return strings.Join(items, ", ")
	})
}

func TestStatements(t *testing.T) {
	golden(t, "statements.txt", func(sql string) string {
		script := Parse(sql)
		if len(script.Errors) > 0 {
			t.Errorf("%s: %v", sql, script.Errors[0])
		}
		result := dump(script.Statements)
		for _, tag := range script.TemplateTags {
			result += " tag:" + tag.Keyword
		}
		return result
	})
}

// TestErrors shows the text that each error points at, its message, and what is left of the script.
func TestErrors(t *testing.T) {
	golden(t, "errors.txt", func(sql string) string {
		script := Parse(sql)
		if len(script.Errors) == 0 {
			t.Errorf("%s: no error", sql)
		}
		var result string
		for _, err := range script.Errors {
			result += fmt.Sprintf("«%s» %v | ", err.In(sql), err)
			if strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: the message quotes a secret: %v", sql, err)
			}
		}
		return result + outline(script.Statements)
	})
}

func outline(statements []Stmt) string {
	var parts []string
	for _, stmt := range statements {
		switch stmt := stmt.(type) {
		case *BadStmt:
			parts = append(parts, "bad("+strings.TrimSpace(stmt.Kind+" "+stmt.Name.String())+")")
		case *StatementSet:
			parts = append(parts, "set("+outline(stmt.Statements)+")")
		default:
			parts = append(parts, reflect.TypeOf(stmt).Elem().Name())
		}
	}
	return strings.Join(parts, " ")
}

func TestSpans(t *testing.T) {
	const sql = "INSERT INTO t SELECT (a + 1) * 2 AS `x`, f(b) OVER w FROM s AS z LEFT JOIN u ON p GROUP BY -1 /* c */ ;"
	var got []string
	Inspect(Parse(sql).Statements[0], func(n Node) bool {
		got = append(got, n.Range().In(sql))
		return true
	})
	want := []string{
		sql[:len(sql)-10], sql[14 : len(sql)-10], "(a + 1) * 2 AS `x`", "(a + 1) * 2", "a + 1", "a", "1", "2",
		"f(b) OVER w", "f(b) OVER w", "b", "w", "s AS z LEFT JOIN u ON p", "s AS z", "u", "p", "GROUP BY -1", "-1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func texts(sql string, spans []Span) (all []string) {
	for _, s := range spans {
		all = append(all, s.In(sql))
	}
	return all
}

func TestCommentsAndPlaceholders(t *testing.T) {
	const sql = "\ufeff-- \xd6\xd0\r\nSELECT /*+ H */ CAST /* b */ (${x} AS INT), '--\xff' // c\nFROM t_{env} {# d #}; -- e"
	script := Parse(sql)
	if len(script.Errors) > 0 {
		t.Fatal(script.Errors[0])
	}
	if got, want := texts(sql, script.Comments), []string{"-- \xd6\xd0", "/* b */", "// c", "{# d #}", "-- e"}; !slices.Equal(got, want) {
		t.Errorf("comments are %q, want %q", got, want)
	}
	if got, want := texts(sql, script.Placeholders), []string{"${x}", "{env}"}; !slices.Equal(got, want) {
		t.Errorf("placeholders are %q, want %q", got, want)
	}
}

func TestTemplateFaultIsNoSyntaxError(t *testing.T) {
	script := Parse("SELECT {% for c in cs %}{{ c }},{% endfor %} FROM t")
	if bad, ok := script.Statements[0].(*BadStmt); !ok || !bad.Err.Templated || len(script.Errors) > 0 {
		t.Errorf("got %s with errors %v", dump(script.Statements), script.Errors)
	}
}

func TestTokens(t *testing.T) {
	const sql = "a -- c\n`b`>='s''t' 1.5e3 ${x} \"d\" {% if %}e{% else %}f"
	var got []string
	for tok := range Tokens(sql) {
		got = append(got, fmt.Sprint(tok.Kind, ":", tok.In(sql)))
	}
	want := []string{"1:a", "2:`b`", "5:>=", "3:'s''t'", "4:1.5e3", "6:${x}", `7:"d"`, "1:e", "1:f"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestReserved(t *testing.T) {
	for word, want := range map[string]bool{"select": true, "Count": true, "USER": true, "key": false, "model": false, "x": false} {
		if Reserved(word) != want {
			t.Errorf("Reserved(%q) is %v", word, !want)
		}
	}
}

func TestParseType(t *testing.T) {
	if got, err := ParseType("ARRAY<INT NOT NULL>"); err != nil || !got.Elem.NotNull {
		t.Errorf("got %s, %v", dump(got), err)
	}
	if _, err := ParseType("INT x"); !errors.As(err, new(*Error)) {
		t.Errorf("got %v for text after the type", err)
	}
}

func TestLimits(t *testing.T) {
	deep := func(piece string) string { return strings.Repeat(piece, 1_000_000) }
	for _, sql := range []string{
		"SELECT " + deep("("), "SELECT " + deep("NOT "), "SELECT " + deep("- "), "SELECT " + deep("f("), "SELECT " + deep("CASE "),
		deep("("), deep("EXPLAIN "), deep("SELECT * FROM ("), "SELECT * FROM " + deep("("), "SELECT CAST(a AS " + deep("ARRAY<"),
		"SELECT 1 FROM t GROUP BY " + deep("GROUPING SETS("), "SELECT * FROM t MATCH_RECOGNIZE (PATTERN " + deep("("),
		"SELECT 1" + deep("+1"), "SELECT a" + deep("[1]"), "SELECT * FROM t" + deep(",t"), "SELECT CAST(a AS INT" + deep(" ARRAY"),
		"SELECT * FROM TABLE(f(" + deep("(SELECT * FROM f("), deep("WITH a AS (TABLE t) "),
	} {
		script := Parse(sql + "; SELECT 1")
		if len(script.Errors) != 1 || !strings.Contains(script.Errors[0].Found, "more than") || outline(script.Statements[1:]) != "QueryStmt" {
			t.Errorf("%.40s: got %v", sql, script.Errors)
		}
	}
}

func TestLongChainsAreFlat(t *testing.T) {
	const n = MaxChain + 1
	query := Parse("SELECT a" + strings.Repeat(" OR a = 1", n) + strings.Repeat(" UNION ALL TABLE t", n)).Statements[0].(*QueryStmt).Query
	inputs := query.(*SetOp).Inputs
	if terms := inputs[0].(*Select).Items[0].Expr.(*Op).Args; len(inputs) != n+1 || len(terms) != n+1 {
		t.Errorf("got %d inputs and %d terms", len(inputs), len(terms))
	}
}

func BenchmarkParse(b *testing.B) {
	sql := strings.Join(readLines(b, "job.sql"), "\n")
	if errs := Parse(sql).Errors; len(errs) > 0 {
		b.Fatal(errs[0])
	}
	b.SetBytes(int64(len(sql)))
	b.ReportAllocs()
	for b.Loop() {
		Parse(sql)
	}
}
