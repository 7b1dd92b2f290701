// Package checktest runs a check on files that a test holds in memory.
package checktest

import (
	"testing"

	"flinklint/internal/check"
	"flinklint/internal/job"
	"flinklint/internal/source"
)

// Files maps paths to texts.
type Files = map[string]string

// Run checks now against old, or without a base if old is nil. Any failure fails the test.
func Run(t testing.TB, old, now Files, opts check.Options) *check.Result {
	t.Helper()
	var base *source.Tree
	if old != nil {
		base = source.Memory(old)
	}
	w, err := job.OpenTrees(base, source.Memory(now), job.Request{ChangedOnly: opts.OnlyNew})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	r := check.Run(w, opts)
	for _, failure := range r.Failures {
		t.Error(failure)
	}
	return r
}
