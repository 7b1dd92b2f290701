package growth_test

import (
	"testing"

	"flinklint/internal/config"
	"flinklint/internal/growth"
	"flinklint/internal/job"
	"flinklint/internal/restore"
)

func analyze(t testing.TB, sql string, sizing config.Sizing) *growth.Report {
	t.Helper()
	side := restore.Plan(job.FromText("job.sql", sql, job.Flags{})[0])
	if side.Graph == nil {
		t.Fatalf("not planned: %v %v", side.Err, side.Job.Problems)
	}
	return growth.Analyze(side.Graph, sizing)
}
