//go:build bench

package bench

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flinklint/tools/conformance"
)

// An input is a process with a few words on its size.
type input struct {
	process
	size string
}

func addCommand(t *testing.T, command string, small, large input) {
	t.Helper()
	commandTable.add("`"+command+"`", small.size, duration(medians(t, 11, small.process)[0].wall),
		large.size, duration(medians(t, 1, large.process)[0].wall), fmt.Sprintf("%.0f MB", large.megabytes(t)))
}

// TestFormats times each command that reads a whole repository, with every job changed.
func TestFormats(t *testing.T) {
	allEdited := func(n int) string {
		old, edited := generated(n)
		return repository(t, old, edited)
	}
	small, large := allEdited(fewJobs), allEdited(manyJobs)
	for _, row := range []struct{ command, sign string }{
		{"check", "-changed]"},
		{"check --format json", `"findings"`},
		{"check --format sarif", `"results"`},
		{"check --format github", "::error"},
		{"check --format gitlab", `"fingerprint"`},
		{"check --format markdown", "fails"},
		{"github review --dry-run", "fails"},
		{"explain", "GroupAggregate"},
		{"explain --format json", "GroupAggregate"},
		{"explain --format markdown", "GroupAggregate"},
		{"explain --format mermaid", "GroupAggregate"},
		{"explain --base main", "GroupAggregate"},
	} {
		t.Run(row.command, func(t *testing.T) {
			args := strings.Fields(row.command)
			addCommand(t, row.command, input{flinklint(t, small, args...).expect(t, row.sign), fmt.Sprint(fewJobs, " changed jobs")},
				input{flinklint(t, large, args...), fmt.Sprint(manyJobs, " changed jobs")})
		})
	}
}

func TestDiagnose(t *testing.T) {
	failure, err := os.ReadFile("../../internal/diagnose/testdata/key-1.20.log")
	must(t, err)
	dir := oneEdit(t, fewJobs)
	diagnose := func(megabytes int) process {
		line := "2025-03-01 10:15:02,123 INFO  org.apache.flink.runtime.checkpoint.CheckpointCoordinator [] - Completed checkpoint 4711 (1834 bytes).\n"
		megabyte := []byte(strings.Repeat(line, 1e6/len(line)+1))
		log, err := os.Create(filepath.Join(t.TempDir(), "jobmanager.log"))
		must(t, err)
		for range megabytes {
			_, err = log.Write(megabyte)
			must(t, err)
		}
		_, err = log.Write(failure)
		must(t, err)
		must(t, log.Close())
		return flinklint(t, dir, "diagnose", log.Name()).expect(t, "key")
	}
	addCommand(t, "diagnose", input{diagnose(1), "1 MB log"}, input{diagnose(1000), "1 GB log"})
}

// savedJob has Flink write a savepoint of n aggregates. The edit adds an INSERT, which only moves IDs.
func savedJob(t *testing.T, n, rows int) (dir, size string) {
	t.Helper()
	script := func(first string) string {
		return source("s", ", user_id BIGINT") + source("other", "") + numbered(n+1, sink("t^", ""), "") +
			"EXECUTE STATEMENT SET BEGIN\n" + first + numbered(n, total("t#", "user_id", "s WHERE v > #"), "") + "END;\n"
	}
	dir = t.TempDir()
	must(t, conformance.WriteFiles(dir, files{"old.sql": script(""), "new.sql": script(total("t0", "a", "other"))}))
	save := oracle(t, dir, "save", ".")
	save.args = append([]string{"env", fmt.Sprint("ROWS=", rows), fmt.Sprint("IDS=", rows)}, save.args...)
	save.run(t, nil)
	var bytes int64
	must(t, fs.WalkDir(os.DirFS(dir), "savepoint", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			bytes += info.Size()
		}
		return err
	}))
	return dir, fmt.Sprintf("%d aggregates, %.2f MB", n, float64(bytes)/1e6)
}

func TestSavepoint(t *testing.T) {
	small, smallSize := savedJob(t, 2, 100)
	large, largeSize := savedJob(t, 30, 50000)
	check := func(dir string) process {
		return flinklint(t, dir, "check", "--savepoint", "savepoint", "old.sql").expect(t, "GroupAggregate")
	}
	addCommand(t, "check --savepoint", input{check(small), smallSize}, input{check(large), largeSize})

	remap := func(dir string) process {
		p := flinklint(t, dir, "remap", "--savepoint", "savepoint", "--out", "remapped", "old.sql", "new.sql")
		p.writes = "remapped"
		p.run(t, nil)
		_, err := os.Stat(filepath.Join(dir, "remapped", "_metadata"))
		must(t, err)
		return p
	}
	addCommand(t, "remap", input{remap(small), smallSize}, input{remap(large), largeSize})
}

func TestMigrations(t *testing.T) {
	history := func(n int) input {
		old := files{
			".flinklint.yml":   "upstream-mysql: [db]\n",
			"db/V0__start.sql": "CREATE TABLE s (a BIGINT, b BIGINT PRIMARY KEY, v BIGINT);\n",
			"job.sql": "CREATE TABLE s (a BIGINT, b BIGINT, v BIGINT, PRIMARY KEY (b) NOT ENFORCED)\n" +
				"WITH ('connector' = 'mysql-cdc', 'database-name' = 'shop', 'table-name' = 's');\n" + sink("t", "") + total("t", "a", "s"),
		}
		for i := 1; i < n; i++ {
			old[fmt.Sprintf("db/V%d__step.sql", i)] = fmt.Sprintf("CREATE TABLE x%[1]d (id BIGINT PRIMARY KEY, name VARCHAR(64) NOT NULL);\n"+
				"ALTER TABLE s ADD COLUMN c%[1]d INT;\nINSERT INTO x%[1]d VALUES (1, 'one');\n", i)
		}
		dir := repository(t, old, files{fmt.Sprintf("db/V%d__drop.sql", n): "ALTER TABLE s DROP COLUMN a;\n"})
		return input{flinklint(t, dir, "check", "--changed").expect(t, "upstream-schema-changed"), fmt.Sprint(n, " migrations")}
	}
	addCommand(t, "check --changed", history(20), history(4000))
}
