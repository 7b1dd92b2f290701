//go:build bench

package bench

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var binary = flag.String("binary", "../../bin/flinklint", "the binary to time")

// A table gathers rows for the report, which is printed as Markdown once all have run.
type table struct {
	header string
	rows   []string
}

var (
	peerTable    = table{header: "Work | flinklint | Beside | Its figure | Ratio | Target | Met"}
	scalingTable = table{header: "Ten times the | Sizes | Time | CPU time | Memory | Ratios | At most 12"}
	commandTable = table{header: "Command | Small input | Time | Large input | Time | Memory"}
)

func (t *table) add(cells ...string) {
	t.rows = append(t.rows, strings.Join(cells, " | "))
}

func (t *table) print() {
	if len(t.rows) > 0 {
		rule := strings.Repeat("|---", strings.Count(t.header, "|")+1)
		fmt.Printf("\n| %s |\n%s|\n| %s |\n", t.header, rule, strings.Join(t.rows, " |\n| "))
	}
}

func TestMain(m *testing.M) {
	code := m.Run()
	fmt.Printf("\n%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	peerTable.print()
	scalingTable.print()
	commandTable.print()
	os.Exit(code)
}

// A process is a command to time.
type process struct {
	dir  string
	args []string
	// writes is a folder in dir that the process creates, and that is removed before each run.
	writes string
}

func flinklint(t *testing.T, dir string, args ...string) process {
	t.Helper()
	path, err := filepath.Abs(*binary)
	must(t, err)
	return process{dir: dir, args: append([]string{path}, args...)}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A timing is the cost of a whole process, its children included.
type timing struct {
	wall, cpu time.Duration
}

// run accepts the exit codes 0 and 1, which mean that the tool did its job. It drops the output if out is nil.
func (p process) run(t *testing.T, out *strings.Builder) timing {
	t.Helper()
	if p.writes != "" {
		must(t, os.RemoveAll(filepath.Join(p.dir, p.writes)))
	}
	var stderr strings.Builder
	cmd := exec.Command(p.args[0], p.args[1:]...)
	cmd.Dir, cmd.Stderr = p.dir, &stderr
	if out != nil {
		cmd.Stdout = out
	}
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		t.Fatalf("%.200s: %v\n%.2000s", strings.Join(p.args, " "), err, stderr.String())
	}
	return timing{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
}

func (p process) output(t *testing.T) string {
	t.Helper()
	var out strings.Builder
	p.run(t, &out)
	return out.String()
}

// expect keeps a row from timing a refusal, or a run that had nothing to do.
func (p process) expect(t *testing.T, text string) process {
	t.Helper()
	if out := p.output(t); !strings.Contains(out, text) {
		t.Fatalf("%s: no %q in:\n%.2000s", strings.Join(p.args, " "), text, out)
	}
	return p
}

// medians runs the processes in turn, so that a busy moment of the machine slows them alike.
func medians(t *testing.T, runs int, processes ...process) []timing {
	t.Helper()
	walls, cpus := make([][]time.Duration, len(processes)), make([][]time.Duration, len(processes))
	for range runs {
		for i, p := range processes {
			took := p.run(t, nil)
			walls[i], cpus[i] = append(walls[i], took.wall), append(cpus[i], took.cpu)
		}
	}
	timings := make([]timing, len(processes))
	for i := range timings {
		timings[i] = timing{median(walls[i]), median(cpus[i])}
	}
	return timings
}

func median(values []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// megabytes returns the peak resident memory. GNU time measures it, because Linux counts this
// test's own memory in the peak of any process that it starts directly.
func (p process) megabytes(t *testing.T) float64 {
	t.Helper()
	report := filepath.Join(t.TempDir(), "memory")
	p.args = append([]string{"time", "--quiet", "--format=%M", "--output=" + report}, p.args...)
	p.run(t, nil)
	text, err := os.ReadFile(report)
	must(t, err)
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	must(t, err)
	return kilobytes * 1024 / 1e6
}

func duration(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= 100*time.Millisecond:
		return fmt.Sprintf("%.0f ms", d.Seconds()*1e3)
	default:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
	}
}

func ratio(a, b time.Duration) float64 {
	return float64(a) / float64(b)
}

func met(ok bool) string {
	if ok {
		return "yes"
	}
	return "**no**"
}
