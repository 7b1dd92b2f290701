package conformance

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"flinklint/internal/check"
	"flinklint/internal/flink"
	"flinklint/internal/job"
	"flinklint/internal/source"
	"flinklint/internal/stream"
)

const jobFile = "job.sql"

func (s Setup) flags() (job.Flags, error) {
	version, err := flink.ParseVersion(s.Version)
	return job.Flags{Version: version, Backend: flink.Backend(s.Backend)}, err
}

// Diff does what "flinklint diff" does with two versions of a file.
func Diff(old, edited string, setup Setup) (*check.Result, error) {
	return DiffFiles(map[string]string{jobFile: old}, map[string]string{jobFile: edited}, setup)
}

// DiffFiles does what "flinklint diff" does with two folders.
func DiffFiles(old, edited map[string]string, setup Setup) (*check.Result, error) {
	flags, err := setup.flags()
	if err != nil {
		return nil, err
	}
	workspace, err := job.OpenTrees(source.Memory(old), source.Memory(edited), job.Request{ChangedOnly: true, Flags: flags})
	if err != nil {
		return nil, err
	}
	result := check.Run(workspace, check.Options{OnlyNew: true})
	if len(result.Failures) > 0 {
		return nil, errors.New(strings.Join(result.Failures, "\n"))
	}
	return result, nil
}

// Verdict returns flinklint's verdict on an edit to one job, and the findings that explain it.
func Verdict(old, edited string, setup Setup) (verdict, findings string) {
	result, err := Diff(old, edited, setup)
	if err != nil {
		return "an error", err.Error()
	}
	if len(result.Jobs) != 1 {
		return fmt.Sprintf("%d jobs", len(result.Jobs)), ""
	}
	for _, f := range result.Findings {
		findings += fmt.Sprintf("\n  line %d: %s [%s]", f.Line, f.Message, f.Rule)
	}
	return string(result.Jobs[0].Verdict), findings
}

// operators returns the operators that flinklint plans for a script with one job.
func operators(sql, version string) (found []Operator, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	flags, err := Setup{version, "rocksdb"}.flags()
	if err != nil {
		return nil, err
	}
	jobs := job.FromText(jobFile, sql, flags)
	if len(jobs) != 1 {
		return nil, fmt.Errorf("%d jobs", len(jobs))
	}
	graph, err := stream.Build(jobs[0], 0)
	if err != nil {
		return nil, err
	}
	for _, op := range graph.Operators {
		kind := string(op.Kind)
		if op.Kind == stream.Source {
			kind = "Source"
		}
		found = append(found, Operator{ID: op.ID.String()[:idDigits], Kind: kind})
	}
	return found, nil
}

// compareOperators returns an error unless flinklint plans Flink's kinds with Flink's IDs.
func compareOperators(sql, version string, expected []Operator) error {
	found, err := operators(sql, version)
	if err != nil {
		return err
	}
	flink, ours := identities(expected), identities(found)
	if slices.Equal(slices.Sorted(slices.Values(flink)), slices.Sorted(slices.Values(ours))) {
		return nil
	}
	return fmt.Errorf("operators differ\n  Flink:     %s\n  flinklint: %s", strings.Join(flink, " "), strings.Join(ours, " "))
}

func identities(operators []Operator) []string {
	texts := make([]string, len(operators))
	for i, op := range operators {
		texts[i] = op.Kind + ":" + op.ID
	}
	return texts
}
