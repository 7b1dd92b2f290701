package rules_test

import (
	"cmp"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"flinklint/internal/check"
	"flinklint/internal/check/checktest"
	"flinklint/rules"
)

//go:embed testdata/tables.sql
var sharedTables string

// A change is the files of a test at the base and now. Without old ones there is no base.
type change struct{ old, now map[string]string }

func (c change) check(t *testing.T) *check.Result {
	t.Helper()
	return checktest.Run(t, c.old, c.now, check.Options{})
}

func describe(f check.Finding) string {
	lines := append([]string{f.Severity.String() + ": " + f.Message}, f.Details...)
	for _, related := range f.Related {
		lines = append(lines, related.Message)
	}
	return strings.Join(lines, "\n")
}

// TestFixtures runs testdata/RULE/*.txtar. Files lie under old/ or new/, or else on both sides.
// A comment `want RULE "regexp"` expects a finding on its line, and a first line "verdict: ..."
// the jobs' verdicts. Any other finding of RULE, of a rule on a change or of syntax-error is a
// false alarm. In testdata/silent, every finding counts. A line "uses tables.sql" adds testdata/tables.sql.
func TestFixtures(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*/*.txtar")
	for _, path := range paths {
		folder := filepath.Base(filepath.Dir(path))
		t.Run(folder+"/"+strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			r := fixtureChange(archive).check(t)
			checkWants(t, r, wants(archive), folder)
			checkVerdicts(t, r, string(archive.Comment))
		})
	}
}

func fixtureChange(archive *txtar.Archive) change {
	c, sided := change{map[string]string{}, map[string]string{}}, false
	if strings.Contains(string(archive.Comment), "uses tables.sql") {
		c.old["tables.sql"], c.now["tables.sql"] = sharedTables, sharedTables
	}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "old/"); ok {
			c.old[name], sided = string(file.Data), true
		} else if name, ok := strings.CutPrefix(file.Name, "new/"); ok {
			c.now[name], sided = string(file.Data), true
		} else {
			c.old[name], c.now[name] = string(file.Data), string(file.Data)
		}
	}
	if !sided {
		c.old = nil
	}
	return c
}

type want struct {
	place, rule string
	pattern     *regexp.Regexp
}

func place(path string, line int, inBase bool) string {
	if inBase {
		path = "old/" + path
	}
	return fmt.Sprintf("%s:%d", path, line)
}

func wants(archive *txtar.Archive) []want {
	comment := regexp.MustCompile(`\bwant ([a-z-]+) "((?:[^"\\]|\\.)*)"`)
	var all []want
	for _, file := range archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			for _, match := range comment.FindAllStringSubmatch(line, -1) {
				all = append(all, want{place(strings.TrimPrefix(file.Name, "new/"), i+1, false), match[1], regexp.MustCompile(match[2])})
			}
		}
	}
	return all
}

func checkWants(t *testing.T, r *check.Result, wanted []want, folder string) {
	t.Helper()
	for _, f := range r.Findings {
		at := place(f.Path, f.Line, f.InBase)
		i := slices.IndexFunc(wanted, func(w want) bool { return w.place == at && w.rule == f.Rule && w.pattern.MatchString(describe(f)) })
		if i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else if f.Rule == folder || folder == "silent" || f.Rule == "syntax-error" || rules.Lookup(f.Rule).OnChange {
			t.Errorf("%s: unexpected %s: %s", at, f.Rule, describe(f))
		}
	}
	for _, w := range wanted {
		t.Errorf("%s: no %s that matches %q", w.place, w.rule, w.pattern)
	}
	if folder == "silent" {
		checkPlanned(t, r)
	}
}

// checkPlanned keeps a test from passing only because no rule could run.
func checkPlanned(t *testing.T, r *check.Result) {
	t.Helper()
	for _, j := range r.Jobs {
		if j.Unplanned != "" {
			t.Errorf("job %s was not planned: %s", j.Name, j.Unplanned)
		}
	}
}

func checkVerdicts(t *testing.T, r *check.Result, comment string) {
	t.Helper()
	first, _, _ := strings.Cut(comment, "\n")
	expected, ok := strings.CutPrefix(first, "verdict: ")
	var got []string
	for _, j := range r.ChangedJobs() {
		got = append(got, string(j.Verdict))
	}
	if ok && strings.Join(got, " ") != expected {
		t.Errorf("the verdicts are %q, want %q", got, expected)
	}
}

// TestDocs runs each page's examples: Bad must give the rule's finding, and Good must not.
func TestDocs(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			doc := rule.Doc()
			if !strings.HasPrefix(doc.Page, "# "+rule.ID+"\n") || doc.Summary == "" || len(doc.Description) > 1024 {
				t.Fatal("the page must open with its rule's ID, a summary and a description of at most 1,024 characters")
			}
			if rule.ID == "savepoint-mismatch" {
				return // it needs a savepoint; cmd/flinklint runs its commands
			}
			isOwn := func(f check.Finding) bool { return f.Rule == rule.ID }
			if bad := example(t, doc.Page, "Bad").check(t); !slices.ContainsFunc(bad.Findings, isOwn) {
				t.Errorf("the bad example gives no %s; the jobs are %+v", rule.ID, bad.Jobs)
			}
			good := example(t, doc.Page, "Good").check(t)
			checkPlanned(t, good)
			for _, f := range good.Findings {
				if isOwn(f) || f.Severity == rules.Error {
					t.Errorf("the good example gives %s: %s", f.Rule, describe(f))
				}
			}
		})
	}
}

// example reads the code blocks of a section. Each is job.sql unless its fence names a file, and one in diff is a change.
func example(t *testing.T, page, heading string) change {
	t.Helper()
	_, section, _ := strings.Cut(page, "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	blocks := regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$").FindAllStringSubmatch(section, -1)
	if len(blocks) == 0 {
		t.Fatalf("there is no %s example", heading)
	}
	c, edited := change{map[string]string{"tables.sql": sharedTables}, map[string]string{"tables.sql": sharedTables}}, false
	for _, block := range blocks {
		name, isDiff := cmp.Or(block[2], "job.sql"), block[1] == "diff"
		edited = edited || isDiff
		for line := range strings.Lines(block[3]) {
			sign := byte(' ')
			if isDiff && line != "\n" {
				sign, line = line[0], line[1:]
			}
			if sign != '+' {
				c.old[name] += line
			}
			if sign != '-' {
				c.now[name] += line
			}
		}
	}
	if !edited {
		c.old = nil
	}
	return c
}

func TestEveryPageHasItsRule(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	for _, page := range pages {
		if rules.Lookup(strings.TrimSuffix(filepath.Base(page), ".md")) == nil {
			t.Errorf("%s has no rule in list.go", page)
		}
	}
}
