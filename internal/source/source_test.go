package source_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"flinklint/internal/source"
	"flinklint/sqlparse"
)

func TestPositions(t *testing.T) {
	f := &source.File{Path: "a.sql", Text: "a\r\n用户 b\rc\n"}
	for text, want := range map[string]string{"a": "a.sql:1:1", "b": "a.sql:2:4", "c": "a.sql:3:1"} {
		at := int32(strings.Index(f.Text, text))
		if got := f.Span(sqlparse.Span{Start: at, End: at + 1}).String(); got != want {
			t.Errorf("%s is at %s, want %s", text, got, want)
		}
	}
	if got := f.Line(1).Text() + "|" + f.Line(2).Text(); got != "a|用户 b" || f.Line(5).IsValid() {
		t.Errorf("the lines are %q", got)
	}
}

func TestADerivedSpanLeadsToTheRealFile(t *testing.T) {
	d := (&source.File{Text: "FROM ${t} WHERE x"}).Derive()
	d.Copy(0, 5)
	d.Replace(5, 9, "db.orders")
	d.Copy(9, 17)
	f := d.File()
	for part, want := range map[string]string{"FROM": "FROM", "orders": "${t}", "orders WHERE": "${t} WHERE", "x": "x"} {
		at := strings.Index(f.Text, part)
		if got := f.Span(sqlparse.Span{Start: int32(at), End: int32(at + len(part))}).Text(); got != want {
			t.Errorf("%q leads to %q, want %q", part, got, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const text = "-- 用户\nSELECT 1"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	const gbk = "-- \xd3\xc3\xbb\xa7"
	for saved, want := range map[string]string{"\xef\xbb\xbf" + text: text, little: text, big: text, gbk: gbk} {
		if f, err := source.Memory(map[string]string{"a": saved}).Read("a"); err != nil || f.Text != want {
			t.Errorf("%q reads as %+v, %v", saved, f, err)
		}
	}
}

func TestBothSidesShareAnUnchangedFile(t *testing.T) {
	r := source.Compare(
		source.Memory(map[string]string{"same": "a\nb", "edited": "1", "deleted": ""}),
		source.Memory(map[string]string{"same": "a\r\nb", "edited": "2", "added": ""}))
	if got := r.Changed(func(string) bool { return true }); !slices.Equal(got, []string{"added", "deleted", "edited"}) {
		t.Errorf("changed: %q", got)
	}
	same, _ := r.Old.Read("same")
	if edited, _ := r.Old.Read("edited"); same.Base || !edited.Base {
		t.Error("only a file that differs belongs to the base")
	}
}

func TestLinksStayInside(t *testing.T) {
	outer := t.TempDir()
	root := filepath.Join(outer, "root")
	err := errors.Join(os.Mkdir(root, 0o777),
		os.WriteFile(filepath.Join(outer, "secret"), []byte("secret"), 0o666), os.WriteFile(filepath.Join(root, "real"), []byte("real"), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	for name, target := range map[string]string{"in": "real", "up": "../secret", "abs": filepath.Join(outer, "secret"), "loop": "loop", "dir": "..", "via": "dir/secret"} {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	tree, err := source.Folder(root)
	if err != nil {
		t.Fatal(err)
	}
	if f, _ := tree.Read("in"); f == nil || f.Text != "real" {
		t.Errorf("a link inside gives %+v", f)
	}
	for _, name := range []string{"up", "abs", "loop", "dir/secret", "via", "../secret"} {
		if f, _ := tree.Read(name); f != nil || tree.Hash(name) != "" {
			t.Errorf("%s was followed", name)
		}
	}
}

func TestSameSQL(t *testing.T) {
	const sql = "SELECT SUM(a) FROM t WHERE b = 'x'"
	for other, want := range map[string]bool{
		"select sum( a ) -- total\nfrom t where b='x'": true,
		"SELECT SUM(A) FROM t WHERE b = 'x'":           false,
		"SELECT SUM(a) FROM t WHERE b = 'X'":           false,
		"SELECT SUM(a) FROM t":                         false,
		sql + " AND c":                                 false,
		"SELECT /*+ H */ SUM(a) FROM t WHERE b = 'x'":  false,
	} {
		if source.SameSQL(sql, other) != want {
			t.Errorf("%s: want %v", other, want)
		}
	}
}
