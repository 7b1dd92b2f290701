package conformance

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"flinklint/internal/check"
	"flinklint/tools/conformance/generate"
)

const (
	propertySeed = 7
	propertyJobs = 300
)

// eachJob runs a property on generated jobs, under each setup in turn. Flink refuses about 2% of
// them, so it passes over as many that cannot be planned.
func eachJob(t *testing.T, property func(generate.Job, Setup)) {
	t.Parallel()
	setups := []Setup{{"1.20", "rocksdb"}, {"2.2", "hashmap"}, {"1.19", "hashmap"}, {"2.0", "rocksdb"}}
	var unplanned []string
	for i := range propertyJobs {
		job, setup := generate.Job{Seed: propertySeed, Index: i, PlanOnly: true}, setups[i%len(setups)]
		if _, err := operators(job.SQL(), setup.Version); err != nil {
			unplanned = append(unplanned, job.Name()+": "+err.Error())
		} else {
			property(job, setup)
		}
	}
	if len(unplanned) > propertyJobs/50 {
		t.Errorf("too many jobs cannot be planned: %q", unplanned)
	}
}

func expectCompatible(t *testing.T, job generate.Job, setup Setup, old, edited string) {
	t.Helper()
	if verdict, findings := Verdict(old, edited, setup); verdict != "compatible" {
		t.Errorf("job %s on %s is %s%s\n%s\n%s", job.Name(), setup, verdict, findings, old, makePatch(old, edited))
	}
}

func TestReformatIsCompatible(t *testing.T) {
	eachJob(t, func(job generate.Job, setup Setup) {
		edit, _ := job.EditOf(generate.Layout)
		expectCompatible(t, job, setup, edit.Old, edit.New)
	})
}

func TestRenameIsCompatible(t *testing.T) {
	harmlessWithoutReuse(t, generate.Alias)
}

func TestMoveIntoViewIsCompatible(t *testing.T) {
	harmlessWithoutReuse(t, generate.Nesting)
}

// Names and views decide which sub-plans Flink reuses, so they matter only in a job that repeats one.
func harmlessWithoutReuse(t *testing.T, kind generate.Kind) {
	tried := 0
	eachJob(t, func(job generate.Job, setup Setup) {
		if edit, ok := job.EditOf(kind); ok && !job.Repeats() {
			tried++
			expectCompatible(t, job, setup, edit.Old, edit.New)
		}
	})
	if tried < propertyJobs/4 {
		t.Errorf("only %d of %d jobs have an edit of kind %s", tried, propertyJobs, kind)
	}
}

func TestJobIsCompatibleWithItself(t *testing.T) {
	eachJob(t, func(job generate.Job, setup Setup) {
		// The setting has no effect on the plan, but makes the job count as changed.
		expectCompatible(t, job, setup, job.SQL(), "SET 'execution.checkpointing.interval' = '1 min';\n"+job.SQL())
	})
}

func editedFolders(seed, n int) (old, edited map[string]string) {
	old, edited = map[string]string{}, map[string]string{}
	for i := range n {
		edit, path := generate.Job{Seed: seed, Index: i}.Edit(), fmt.Sprintf("job%d/job.sql", i)
		old[path], edited[path] = edit.Old, edit.New
	}
	return old, edited
}

func TestOutputIsTheSameOnEveryRun(t *testing.T) {
	t.Parallel()
	old, edited := editedFolders(propertySeed, propertyJobs)
	output := func() string {
		result, err := DiffFiles(old, edited, Setup{"1.20", "rocksdb"})
		if err != nil || len(result.Findings) == 0 {
			t.Fatalf("no findings: %v", err)
		}
		text, err := json.MarshalIndent(result, "", " ")
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	first := output()
	for range 3 {
		if diff := cmp.Diff(first, output()); diff != "" {
			t.Fatal(diff)
		}
	}
}

// FuzzVerdict runs the whole pipeline, from text to verdict. No input may crash it, every job that is
// not compatible must have a finding that says why, and every finding must have a place.
func FuzzVerdict(f *testing.F) {
	for i := range 60 {
		edit := generate.Job{Seed: propertySeed, Index: i, PlanOnly: true}.Edit()
		f.Add(edit.Old, edit.New, i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, old, edited string, flink2 bool) {
		setup := Setup{"1.20", "rocksdb"}
		if flink2 {
			setup.Version = "2.2"
		}
		result, err := Diff(old, edited, setup)
		if err != nil {
			t.Fatal(err)
		}
		for _, job := range result.Jobs {
			needsReason := job.Verdict.Breaks() || job.Verdict == check.Stale || job.Verdict == check.Unknown
			if job.Verdict == "" || needsReason && len(result.Findings)+len(result.Accepted) == 0 {
				t.Errorf("job %s has verdict %q and no finding", job.Name, job.Verdict)
			}
		}
		for _, finding := range result.Findings {
			if finding.Path != jobFile || finding.Line < 1 || finding.Column < 1 || finding.Message == "" {
				t.Errorf("finding without a place or a message: %+v", finding)
			}
		}
	})
}

// BenchmarkDiff is for profiling the whole pipeline. One operation checks 500 edited jobs.
func BenchmarkDiff(b *testing.B) {
	old, edited := editedFolders(propertySeed, 500)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := DiffFiles(old, edited, Setup{"1.20", "rocksdb"}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkPlan is for profiling the way from text to operators. One operation plans one job.
func BenchmarkPlan(b *testing.B) {
	scripts := make([]string, 500)
	for i := range scripts {
		scripts[i] = generate.Job{Seed: propertySeed, Index: i}.SQL()
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		_, _ = operators(scripts[i%len(scripts)], "1.20") // Flink refuses a few of them too
	}
}
