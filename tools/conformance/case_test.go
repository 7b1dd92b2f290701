package conformance

import (
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"flinklint/tools/conformance/generate"
)

func TestGrade(t *testing.T) {
	verdicts := []string{"compatible", "stale", "corrupt", "fails", "unknown", "2 jobs"}
	for _, tc := range []struct {
		outcome Outcome
		kind    generate.Kind
		want    []Grade
	}{
		{Compatible, generate.Key, []Grade{Exact, Inexact, FalseAlarm, FalseAlarm, Inexact, Inexact}},
		{Restores, generate.Key, []Grade{Exact, Exact, Exact, Inexact, Inexact, Inexact}},
		{Diverges, generate.Key, []Grade{Missed, Missed, Exact, Inexact, Inexact, Missed}},
		{Diverges, generate.Filter, []Grade{Missed, Exact, Exact, Inexact, Inexact, Missed}},
		{Fails, generate.Filter, []Grade{Missed, Missed, Inexact, Exact, Inexact, Missed}},
	} {
		answer := Answer{Outcome: tc.outcome, Right: rightVerdicts(tc.outcome, []generate.Kind{generate.Alias, tc.kind})}
		for i, verdict := range verdicts {
			if got := answer.Grade(verdict); got != tc.want[i] {
				t.Errorf("%s after an edit of kind %s: %s is %s, want %s", tc.outcome, tc.kind, verdict, got, tc.want[i])
			}
		}
	}
}

func TestPatchRoundTrip(t *testing.T) {
	for i := range 200 {
		edit := generate.Job{Seed: 1, Index: i}.Edit()
		if got, err := applyPatch(edit.Old, makePatch(edit.Old, edit.New)); err != nil || got != edit.New {
			t.Fatalf("edit %d: %v\n%s", i, err, cmp.Diff(edit.New, got))
		}
	}
	if _, err := applyPatch("a\nb\n", "@ 1\n-b\n"); err == nil {
		t.Error("a patch removed a line that is not there")
	}
}

// Recording what was read must give the same files, or adding one case would rewrite the others.
func TestArchiveRoundTrip(t *testing.T) {
	recorded, err := OpenArchive(recordedDir)
	if err != nil {
		t.Fatal(err)
	}
	copied := &Archive{t.TempDir(), recorded.tables}
	for group, cases := range recordedGroups(t) {
		if err := copied.Record(group, slices.Concat(cases, cases)); err != nil {
			t.Fatal(err)
		}
		want, _ := os.ReadFile(recorded.path(group))
		got, _ := os.ReadFile(copied.path(group))
		if diff := cmp.Diff(string(want), string(got)); diff != "" || len(got) == 0 {
			t.Errorf("%s (-recorded +written):\n%s", group, diff)
		}
	}
}
