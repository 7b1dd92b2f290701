package conformance

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// An Archive is a folder of recorded cases. testdata/restore/README.md describes the format.
type Archive struct {
	dir    string
	tables []txtar.File
}

const tablesFile = "tables.txtar"

// OpenArchive reads the tables that the folder's cases share.
func OpenArchive(dir string) (*Archive, error) {
	tables, err := txtar.ParseFile(filepath.Join(dir, tablesFile))
	if err != nil {
		return nil, err
	}
	return &Archive{dir, tables.Files}, nil
}

// Groups names the files of cases.
func (a *Archive) Groups() ([]string, error) {
	entries, err := os.ReadDir(a.dir)
	var groups []string
	for _, entry := range entries {
		if group, ok := strings.CutSuffix(entry.Name(), ".txtar"); ok && entry.Name() != tablesFile {
			groups = append(groups, group)
		}
	}
	return groups, err
}

func (a *Archive) path(group string) string {
	return filepath.Join(a.dir, group+".txtar")
}

// Read returns a group's cases. A job is a case of its own only if it has no edits.
func (a *Archive) Read(group string) ([]Case, error) {
	archive, err := txtar.ParseFile(a.path(group))
	if err != nil {
		return nil, err
	}
	var r reader
	for _, section := range archive.Files {
		if err := r.read(section.Name, string(section.Data), a); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", a.path(group), section.Name, err)
		}
	}
	return r.cases, nil
}

// A reader adds each section of a file to the last job or edit before it.
type reader struct {
	cases []Case
}

func (r *reader) read(header, text string, a *Archive) error {
	kind, argument, _ := strings.Cut(header, " ")
	if kind == "job" {
		r.cases = append(r.cases, Case{Name: argument, Old: Script{a.expand(text), map[string][]Operator{}}})
		return nil
	}
	if len(r.cases) == 0 {
		return errors.New("no job comes before it")
	}
	last := &r.cases[len(r.cases)-1]
	switch {
	case kind == "edit":
		return r.readEdit(argument, text)
	case kind == "operators":
		return last.readOperators(strings.Fields(argument), text)
	case kind == "restore" && last.Answers != nil:
		return last.readAnswer(strings.Fields(argument), text)
	default:
		return errors.New("unexpected section")
	}
}

func (r *reader) readEdit(name, patch string) error {
	last := r.cases[len(r.cases)-1]
	if last.Answers == nil {
		r.cases = r.cases[:len(r.cases)-1]
	}
	sql, err := applyPatch(last.Old.SQL, patch)
	r.cases = append(r.cases, Case{name, last.Old, Script{sql, map[string][]Operator{}}, map[Setup]Answer{}})
	return err
}

func (c *Case) readOperators(versions []string, text string) error {
	for _, version := range versions {
		if c.Answers == nil {
			c.Old.Operators[version] = parseOperators(text)
			continue
		}
		listing, err := applyPatch(formatOperators(c.Old.Operators[version]), text)
		if err != nil {
			return err
		}
		c.New.Operators[version] = parseOperators(listing)
	}
	return nil
}

func (c *Case) readAnswer(setups []string, text string) error {
	label, evidence, _ := strings.Cut(strings.TrimSpace(text), "\n")
	outcome, right, ok := strings.Cut(label, " => ")
	if !ok {
		return errors.New(`expected "OUTCOME => VERDICT..."`)
	}
	for _, setup := range setups {
		c.Answers[parseSetup(setup)] = Answer{Outcome(outcome), strings.Fields(right), evidence}
	}
	return nil
}

func parseOperators(listing string) []Operator {
	var operators []Operator
	for line := range strings.Lines(listing) {
		id, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		kind, state, _ := strings.Cut(rest, " ")
		operators = append(operators, Operator{id, kind, state})
	}
	return operators
}

func formatOperators(operators []Operator) string {
	var listing strings.Builder
	for _, op := range operators {
		listing.WriteString(strings.TrimSpace(op.ID+" "+op.Kind+" "+op.State) + "\n")
	}
	return listing.String()
}

func (a *Archive) expand(sql string) string {
	for _, table := range a.tables {
		sql = strings.ReplaceAll(sql, "@"+table.Name+"\n", string(table.Data))
	}
	return sql
}

func (a *Archive) abbreviate(sql string) string {
	for _, table := range a.tables {
		sql = strings.ReplaceAll(sql, string(table.Data), "@"+table.Name+"\n")
	}
	return sql
}

// Record adds cases to a group. Where it has a case with the same SQL, the new answers join or replace the old.
func (a *Archive) Record(group string, added []Case) error {
	cases, err := a.Read(group)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	for _, c := range added {
		at := slices.IndexFunc(cases, func(old Case) bool { return old.Old.SQL == c.Old.SQL && old.New.SQL == c.New.SQL && old.Name == c.Name })
		if at < 0 {
			cases = append(cases, c)
			continue
		}
		maps.Copy(cases[at].Answers, c.Answers)
		maps.Copy(cases[at].Old.Operators, c.Old.Operators)
		maps.Copy(cases[at].New.Operators, c.New.Operators)
	}
	return os.WriteFile(a.path(group), txtar.Format(&txtar.Archive{Files: a.sections(cases)}), 0o644)
}

// sections writes each job once, followed by its edits.
func (a *Archive) sections(cases []Case) []txtar.File {
	var files []txtar.File
	for len(cases) > 0 {
		first := cases[0]
		sameJob := func(c Case) bool { return c.Old.SQL == first.Old.SQL }
		edits := slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return !sameJob(c) })
		cases = slices.DeleteFunc(cases, sameJob)

		listings, header := map[string]string{}, "job"
		for _, c := range edits {
			for version, operators := range c.Old.Operators {
				listings[version] = formatOperators(operators)
			}
		}
		if first.Answers == nil {
			header += " " + first.Name
		}
		files = append(files, txtar.File{Name: header, Data: []byte(a.abbreviate(first.Old.SQL))})
		files = append(files, merged("operators", listings)...)
		for _, c := range edits {
			if c.Answers != nil {
				files = append(files, editSections(c, listings)...)
			}
		}
	}
	return files
}

func editSections(c Case, listings map[string]string) []txtar.File {
	patches, answers, evidence := map[string]string{}, map[string]string{}, map[string]string{}
	for version, operators := range c.New.Operators {
		patches[version] = makePatch(listings[version], formatOperators(operators))
	}
	for _, setup := range sortedSetups(c.Answers) {
		answer := c.Answers[setup]
		label := string(answer.Outcome) + " => " + strings.Join(answer.Right, " ")
		if evidence[label] == "" { // its wording varies with the setup, and one will do
			evidence[label] = answer.Evidence
		}
		answers[setup.String()] = strings.TrimSpace(label+"\n"+evidence[label]) + "\n"
	}
	edit := txtar.File{Name: "edit " + c.Name, Data: []byte(makePatch(c.Old.SQL, c.New.SQL))}
	return slices.Concat([]txtar.File{edit}, merged("restore", answers), merged("operators", patches))
}

func sortedSetups[T any](bySetup map[Setup]T) []Setup {
	return slices.SortedFunc(maps.Keys(bySetup), func(a, b Setup) int { return strings.Compare(a.String(), b.String()) })
}

// merged makes one section of each distinct text, headed by the keys that have it.
func merged(kind string, texts map[string]string) []txtar.File {
	var files []txtar.File
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		at := slices.IndexFunc(files, func(f txtar.File) bool { return string(f.Data) == texts[key] })
		if at < 0 {
			files, at = append(files, txtar.File{Name: kind, Data: []byte(texts[key])}), len(files)
		}
		files[at].Name += " " + key
	}
	return files
}
