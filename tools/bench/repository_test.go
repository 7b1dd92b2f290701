//go:build bench

package bench

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"flinklint/tools/conformance"
	"flinklint/tools/conformance/generate"
)

const (
	seed      = 8
	fewJobs   = 20
	manyJobs  = 5000
	editedJob = "jobs/team0/user_stats.sql"
)

// userStats is the job that the one-job rows edit.
func userStats(keys string) string {
	return `CREATE TABLE orders (
  user_id BIGINT, amount INT, city STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH ('connector' = 'kafka', 'topic' = 'orders', 'properties.bootstrap.servers' = 'kafka:9092', 'format' = 'json');
CREATE TABLE user_stats (
  user_id BIGINT, orders BIGINT, total INT, PRIMARY KEY (user_id) NOT ENFORCED
) WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://db/shop', 'table-name' = 'user_stats');
INSERT INTO user_stats
SELECT user_id, COUNT(*), SUM(amount)
FROM orders
GROUP BY ` + keys + ";\n"
}

type files = map[string]string

// generated returns n varied jobs, a hundred to a folder, before and after an edit to each.
func generated(n int) (old, edited files) {
	old, edited = files{}, files{}
	for i := range n {
		edit, path := generate.Job{Seed: seed, Index: i}.Edit(), fmt.Sprintf("jobs/team%d/job%d.sql", i/100, i)
		old[path], edited[path] = edit.Old, edit.New
	}
	return old, edited
}

func git(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"}, args...)...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// repository commits the old files to main, packs them as a clone has them, and stages the edits on a branch.
func repository(t *testing.T, old, edited files) string {
	t.Helper()
	dir := t.TempDir()
	must(t, conformance.WriteFiles(dir, old))
	git(t, dir, "init", "--quiet", "--initial-branch=main")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "--quiet", "--message=Add the jobs")
	git(t, dir, "repack", "-adq")
	git(t, dir, "switch", "--quiet", "--create", "edit")
	must(t, conformance.WriteFiles(dir, edited))
	git(t, dir, "add", ".")
	return dir
}

// oneEdit returns a repository of n jobs, of which one has a new group key.
func oneEdit(t *testing.T, n int) string {
	t.Helper()
	old, _ := generated(n - 1)
	old[editedJob] = userStats("user_id")
	return repository(t, old, files{editedJob: userStats("user_id, DATE_FORMAT(ts, 'yyyy-MM-dd')")})
}

// folders writes the two sides to the folders old and new.
func folders(t *testing.T, old, edited files) string {
	t.Helper()
	dir := t.TempDir()
	must(t, conformance.WriteFiles(filepath.Join(dir, "old"), old))
	must(t, conformance.WriteFiles(filepath.Join(dir, "new"), edited))
	return dir
}
