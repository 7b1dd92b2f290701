// Package rules holds flinklint's rules. Each is a file here, a page in docs/ and a line in list.go.
//
// A rule runs as a [golang.org/x/tools/go/analysis] Analyzer. It reads one typed result, the [Input],
// and reports through its [Pass]. Severities from the configuration, directives and merging
// are applied afterwards, so no rule deals with them.
package rules

import (
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Rule is one kind of mistake.
type Rule struct {
	ID       string
	Severity Severity // of a finding that has neither a verdict nor a severity of its own
	On       Subject
	// OnChange rules judge an edit, and yield to flinklint:accept. The others are
	// standing: they judge what is there, and yield to flinklint:ignore.
	OnChange bool
	Run      func(*Pass)
}

// A Subject is what a rule runs on, which decides the parts of its [Input] that are set.
type Subject uint8

// The subjects.
const (
	// EachJob: a standing rule runs on each planned streaming job, a rule on a change on each changed job that the base has.
	EachJob Subject = iota
	EachFile
	// Repository rules run once, after all the others.
	Repository
)

// inputAnalyzer stands for the pipeline: [Apply] supplies its result instead of running it.
var inputAnalyzer = &analysis.Analyzer{
	Name:       "input",
	Doc:        "the job, its plans and their comparison",
	ResultType: reflect.TypeFor[*Input](),
}

func (r *Rule) analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     strings.ReplaceAll(r.ID, "-", "_"), // it must be an identifier
		Doc:      r.page(),
		Requires: []*analysis.Analyzer{inputAnalyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			in := pass.ResultOf[inputAnalyzer].(*Input)
			in.pass = Pass{in, pass, all}
			r.Run(&in.pass)
			return nil, nil
		},
	}
}
