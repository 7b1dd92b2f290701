// Package conformance holds flinklint to what real Flink does.
//
// A Case is a job, or an edit to one, with Flink's answers. Cases come from tools/oracle, which
// needs Java, or from testdata/restore, where answers are recorded. See docs/accuracy.md.
package conformance

import (
	"slices"
	"strings"

	"flinklint/tools/conformance/generate"
)

// A Case is a job and its operators. If New is set, it is also an edit and what the restore did.
type Case struct {
	Name     string
	Old, New Script
	Answers  map[Setup]Answer
}

// A Script is SQL with the operators that each version of Flink makes of it.
type Script struct {
	SQL       string
	Operators map[string][]Operator
}

// An Operator is a node of Flink's graph.
type Operator struct {
	ID    string // the first idDigits of it
	Kind  string // Source and Sink stand for all of a connector's operators
	State string // its key and keyed states as a savepoint has them, if one was read
}

// idDigits is how much of an ID is kept. An ID is a hash, so 32 bits of it do not match by chance.
const idDigits = 8

// A Setup is a minor version of Flink and a state backend.
type Setup struct {
	Version, Backend string
}

func (s Setup) String() string {
	return s.Version + "/" + s.Backend
}

func parseSetup(text string) Setup {
	version, backend, _ := strings.Cut(text, "/")
	return Setup{version, backend}
}

// An Answer is what Flink did with the old job's savepoint, and the verdicts that this makes right.
type Answer struct {
	Outcome  Outcome
	Right    []string
	Evidence string
}

// An Outcome is the result of a restore. docs/accuracy.md defines them.
type Outcome string

// The outcomes.
const (
	Compatible Outcome = "compatible"
	Restores   Outcome = "restores"
	Diverges   Outcome = "diverges"
	Fails      Outcome = "fails"
)

// confirms reports whether a new outcome agrees with a recorded one. An edit whose entries are equal
// only on the oracle's input, such as a filter that every row passes, is recorded as Restores.
func (o Outcome) confirms(recorded Outcome) bool {
	return o == recorded || o == Compatible && recorded == Restores
}

// rightVerdicts labels a generated edit from Flink's outcome and from what was edited.
func rightVerdicts(outcome Outcome, kinds []generate.Kind) []string {
	changesRows := func(k generate.Kind) bool { return !k.ChangesMeaning() && !k.Cosmetic() }
	switch {
	case outcome == Restores: // the entries differ, and this input cannot tell whether that matters
		return []string{"compatible", "stale", "corrupt"}
	case outcome == Diverges && slices.ContainsFunc(kinds, changesRows):
		return []string{"stale", "corrupt"}
	case outcome == Diverges:
		return []string{"corrupt"}
	default:
		return []string{string(outcome)}
	}
}

// A Grade says how a verdict relates to Flink's answer.
type Grade string

// The grades.
const (
	Exact      Grade = "exact"
	Missed     Grade = "missed"      // it lets through an edit that failed or diverged
	FalseAlarm Grade = "false alarm" // it stops a compatible edit
	Inexact    Grade = "inexact"
)

// Grade judges a verdict.
func (a Answer) Grade(verdict string) Grade {
	stops := verdict == "fails" || verdict == "corrupt"
	switch {
	case slices.Contains(a.Right, verdict):
		return Exact
	case (a.Outcome == Fails || a.Outcome == Diverges) && !stops && verdict != "unknown":
		return Missed
	case a.Outcome == Compatible && stops:
		return FalseAlarm
	default:
		return Inexact
	}
}
