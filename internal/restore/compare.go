// Package restore compares two revisions of a job, and says what restoring the new one from the
// old one's savepoint does, and which edits are the cause.
//
// IDs decide who owns a state, types whether it can be read, meanings whether it is read
// rightly, and the rows upstream whether it is up to date.
package restore

import (
	"flinklint/internal/job"
	"flinklint/internal/stream"
)

// Result is what a restore does, and why.
type Result struct {
	// Verdict is the worst among Causes, or Compatible.
	Verdict Verdict
	Causes  []Cause
	// Old and New are planned under the default assumptions.
	Old, New Side
}

// Side is one revision of a job. It has a Graph or an Err, except that a batch job and a job with Problems have neither.
type Side struct {
	Job   *job.Job
	Graph *stream.Graph
	Err   error
}

// Compare judges a pair that has both its sides, under the new job's restore mode.
func Compare(pair job.Pair) *Result {
	r := &Result{Verdict: Unknown, Old: Plan(pair.Old), New: Plan(pair.New)}
	if pair.Equivalent {
		r.Verdict = Compatible
	}
	return r
}

// Plan plans a job under the default assumptions.
func Plan(j *job.Job) Side {
	side := Side{Job: j}
	if !j.Batch && len(j.Problems) == 0 {
		side.Graph, side.Err = stream.Build(j, 0)
	}
	return side
}
