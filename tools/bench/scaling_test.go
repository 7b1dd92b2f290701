//go:build bench

package bench

import (
	"fmt"
	"strings"
	"testing"
)

// A dimension is one way for an input to grow. Its script gives the old job with the column "a", and
// a job that breaks it with "b".
type dimension struct {
	name string
	size int
	// copies of the script make the work outweigh the start of the process.
	copies int
	script func(n int, column string) string
}

func dimensions() []dimension {
	return []dimension{
		{"columns", 300, 20, manyColumns},
		{"joins", 20, 40, manyJoins},
		{"union-branches", 50, 40, manyBranches},
		{"inserts", 50, 20, manyInserts},
		{"view-depth", 20, 100, deepViews},
		{"in-list-items", 2000, 20, longList},
		{"findings", 200, 4, manyFindings},
	}
}

func TestScaling(t *testing.T) {
	t.Run("jobs", func(t *testing.T) {
		addScaling(t, "jobs", manyJobs/10, generated)
	})
	for _, d := range dimensions() {
		t.Run(d.name, func(t *testing.T) {
			addScaling(t, strings.ReplaceAll(d.name, "-", " "), d.size, func(n int) (old, edited files) {
				old, edited = files{}, files{}
				for i := range d.copies {
					path := fmt.Sprintf("job%d/job.sql", i)
					old[path], edited[path] = d.script(n, "a"), d.script(n, "b")
				}
				return old, edited
			})
		})
	}
}

func addScaling(t *testing.T, name string, n int, input func(n int) (old, edited files)) {
	diff := func(n int) process {
		old, edited := input(n)
		return flinklint(t, folders(t, old, edited), "diff", "old", "new").expect(t, "[group-key-changed]")
	}
	small, large := diff(n), diff(10*n)
	took := medians(t, 3, small, large)
	smallMemory, largeMemory := small.megabytes(t), large.megabytes(t)
	wall, cpu, memory := ratio(took[1].wall, took[0].wall), ratio(took[1].cpu, took[0].cpu), largeMemory/smallMemory
	scalingTable.add(name, fmt.Sprintf("%d, %d", n, 10*n),
		duration(took[0].wall)+", "+duration(took[1].wall), duration(took[0].cpu)+", "+duration(took[1].cpu),
		fmt.Sprintf("%.0f MB, %.0f MB", smallMemory, largeMemory), fmt.Sprintf("%.1f, %.1f, %.1f", wall, cpu, memory), met(max(wall, memory) <= 12))
}

// numbered repeats a text, with a number from 1 to n for each #, and the number before it for each ^.
func numbered(n int, text, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("#", fmt.Sprint(i+1), "^", fmt.Sprint(i)).Replace(text)
	}
	return strings.Join(parts, separator)
}

func source(name, moreColumns string) string {
	return "CREATE TABLE " + name + " (a BIGINT, b BIGINT, v BIGINT" + moreColumns + ") WITH ('connector' = 'kafka', 'topic' = '" + name + "', 'format' = 'json');\n"
}

func sink(name, moreColumns string) string {
	return "CREATE TABLE " + name + " (k BIGINT, total BIGINT" + moreColumns + ", PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'jdbc', 'table-name' = '" + name + "');\n"
}

func total(into, column, from string) string {
	return "INSERT INTO " + into + " SELECT " + column + ", SUM(v) FROM " + from + " GROUP BY " + column + ";\n"
}

func manyColumns(n int, column string) string {
	more := numbered(n, ",\n c# BIGINT", "")
	return source("s", more) + sink("t", more) +
		"INSERT INTO t SELECT " + column + ", SUM(v), " + numbered(n, "MAX(c# + 1)", ",\n") + " FROM s GROUP BY " + column + ";\n"
}

func manyJoins(n int, column string) string {
	return source("s0", "") + numbered(n, source("s#", ""), "") + sink("t", "") +
		total("t", column, "(SELECT s0.* FROM s0 "+numbered(n, "JOIN s# ON s#.a = s^.b", "\n")+")")
}

func manyBranches(n int, column string) string {
	return source("s", "") + sink("t", "") + total("t", column, "("+numbered(n, "SELECT a, b, v * # AS v FROM s WHERE v > #", "\nUNION ALL ")+")")
}

func manyInserts(n int, column string) string {
	return source("s", "") + numbered(n+1, sink("t^", ""), "") + "EXECUTE STATEMENT SET BEGIN\n" +
		total("t0", column, "s") + numbered(n, total("t#", "a", "s WHERE v > #"), "") + "END;\n"
}

func deepViews(n int, column string) string {
	return source("v0", "") + numbered(n, "CREATE VIEW v# AS SELECT a, b, v FROM v^ WHERE v <> #;\n", "") + sink("t", "") +
		total("t", column, fmt.Sprint("v", n))
}

func longList(n int, column string) string {
	return source("s", "") + sink("t", "") + total("t", column, "s WHERE v IN ("+numbered(n, "#0", ", ")+")")
}

func manyFindings(n int, column string) string {
	return source("s", "") + numbered(n, sink("t#", "")+total("t#", column, "s"), "")
}
