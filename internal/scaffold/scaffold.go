package scaffold

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"flinklint/internal/flink"
	"flinklint/internal/job"
)

//go:embed flinklint.yml.tmpl
var page string

// Config returns a commented configuration for a folder of the workspace, given as output shows it.
// It sets only what the repository states, and offers the rest in comments.
func Config(w *job.Workspace, folder string) (string, error) {
	found, err := newSurvey(w, folder)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = template.Must(template.New("").Funcs(template.FuncMap{
		"quote": strconv.Quote, "some": some, "defaultVersion": flink.DefaultVersion.String,
	}).Parse(page)).Execute(&text, found)
	return text.String(), err
}

// some returns the first few of a set's names.
func some(names set) []string {
	const few = 12
	return slices.Sorted(maps.Keys(names))[:min(few, len(names))]
}
