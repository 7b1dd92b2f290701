package generate

import (
	"maps"
	"slices"
	"testing"

	"flinklint/sqlparse"
)

func TestEditsAreRepeatableAndParse(t *testing.T) {
	for i := range 300 {
		job := Job{Seed: 1, Index: i, PlanOnly: i%2 == 0}
		edit := job.Edit()
		if edit.Old != job.SQL() || edit.New != job.Edit().New || edit.New == edit.Old {
			t.Fatalf("job %s: the edit is empty, or differs between runs", job.Name())
		}
		if errs := sqlparse.Parse(edit.New).Errors; len(errs) > 0 {
			t.Errorf("job %s: %v\n%s", job.Name(), errs[0], edit.New)
		}
	}
}

func TestEveryKindOfDecisionIsEdited(t *testing.T) {
	decided, edited := map[Kind]bool{}, map[Kind]bool{}
	for i := range 400 {
		job := Job{Seed: 1, Index: i}
		for kind := range job.build(nil).decisions {
			decided[kind] = true
		}
		for _, kind := range job.Edit().Kinds {
			edited[kind] = true
		}
	}
	if !maps.Equal(decided, edited) {
		t.Errorf("decided %v, but edited %v", slices.Sorted(maps.Keys(decided)), slices.Sorted(maps.Keys(edited)))
	}
}
