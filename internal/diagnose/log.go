package diagnose

import (
	"bufio"
	"bytes"
	"cmp"

	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxLine is how much of a line is read. The rest is passed over.
	maxLine = 16 << 10
	// maxFailures bounds the different failures that are kept, of state and otherwise each.
	maxFailures = 20
)

// No pattern is tied to the start of a line, where kubectl, Docker and log shippers put their own text.
var patterns = sync.OnceValue(func() (p struct{ frame, exception, task, job, entry, passing, operatorID, connector *regexp.Regexp }) {
	p.frame = regexp.MustCompile(`(?:^|\s|\\t)at [\w$./@<>-]+\(`)
	p.exception = regexp.MustCompile(`(?:[a-z]\w*\.){2,}[\w$]*(?:Exception|Error|Throwable)(?::|\s*$)`)
	p.task = regexp.MustCompile(`^(?:.*"|.*? - )?([^"]+?) \(\d+/\d+\)(?:#\d+)? \([0-9a-f]{32}_([0-9a-f]{32})_\d+_\d+\) switched from \w+ to FAILED`)
	p.job = regexp.MustCompile(`Initializing job '(.*?)' \(|Job (.*?) \([0-9a-f]{32}\) switched from state`)
	p.entry = regexp.MustCompile(`\b(?:TRACE|DEBUG|INFO|WARN|ERROR) +[\w.\[]+ .*- `)
	p.passing = regexp.MustCompile(`\b(?:TRACE|DEBUG|INFO|WARN)\b`)
	p.operatorID = regexp.MustCompile(`(?:operator |for task |for the state |job vertex |backend for \w+_)([0-9a-f]{32})`)
	p.connector = regexp.MustCompile(`flink\.(?:streaming\.|cdc\.)?connectors?\.(\w+)\.`)
	return p
})

// Log is what a log says went wrong.
type Log struct {
	// Failures has those about state first, each group in the log's order.
	Failures []Failure
	// More says that there were too many different ones to keep.
	More bool
}

// A logReader follows a log line by line, in constant memory.
type logReader struct {
	Log
	line int
	// job is the last one that the log has named.
	job string
	// before is the last line that was no part of a stack trace.
	before []byte
	chain  *chain
	// suppressed is the indent of a suppressed exception while its lines are read: it is no cause.
	suppressed int
}

// Read finds the failures in a log of a JobManager, a TaskManager or a client.
func Read(in io.Reader) (Log, error) {
	r := logReader{line: 1}
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 4*maxLine), 4*maxLine)
	lines.Split(new(splitter).split)
	for lines.Scan() {
		text, ended := bytes.CutSuffix(lines.Bytes(), []byte("\n"))
		r.read(bytes.TrimRight(text, "\r"))
		if ended {
			r.line++
		}
	}
	r.endChain()
	slices.SortStableFunc(r.Failures, func(a, b Failure) int { return cmp.Compare(a.rank(), b.rank()) })
	return r.Log, lines.Err()
}

func (f *Failure) rank() int {
	if f.Kind == NotState {
		return 1
	}
	return 0
}

// A splitter ends a line at a line feed, which it keeps, and at the \n of a stack trace
// within a JSON string, as in structured logs and in Flink's REST answers.
type splitter struct {
	// skipping is set within the part of a line that is past maxLine.
	skipping bool
}

func (s *splitter) split(data []byte, atEOF bool) (advance int, token []byte, err error) {
	window := data[:min(len(data), maxLine)]
	if end := bytes.IndexByte(window, '\n'); end >= 0 {
		window = window[:end+1]
	}
	advance, token = len(window), window
	ended := bytes.HasSuffix(window, []byte("\n"))
	if end := bytes.Index(window, []byte(`\n`)); end >= 0 {
		advance, token, ended = end+2, window[:end], true
	} else if !ended && len(window) < maxLine && (!atEOF || len(data) == 0) {
		return 0, nil, nil
	}
	if s.skipping {
		token = token[len(bytes.TrimSuffix(token, []byte("\n"))):]
	}
	s.skipping = !ended
	return advance, token, nil
}

func (r *logReader) read(line []byte) {
	if len(line) == 0 {
		return
	}
	if bytes.Contains(line, []byte("Initializing job")) || bytes.Contains(line, []byte("switched from state")) {
		if name := patterns().job.FindSubmatch(line); name != nil {
			r.endChain()
			r.job = string(name[1]) + string(name[2])
		}
	}
	if r.chain == nil || !r.readTrace(line) {
		r.readEntry(line)
	}
}

// readTrace reports whether the line goes on with the open chain.
func (r *logReader) readTrace(line []byte) bool {
	if at := bytes.Index(line, []byte("Suppressed: ")); at >= 0 {
		r.suppressed = cmp.Or(r.suppressed, at)
		return true
	}
	if at := bytes.Index(line, []byte("Caused by: ")); at >= 0 {
		if at < r.suppressed || r.suppressed == 0 {
			r.suppressed = 0
			r.chain.addException(exceptionText(line[at+len("Caused by: "):]), r.line)
		}
		return true
	}
	isFrame := bytes.Contains(line, []byte("at ")) && patterns().frame.Match(line)
	if isFrame && r.suppressed == 0 {
		r.chain.addFrame(string(line))
	}
	return isFrame
}

// readEntry starts a chain if the line has an exception.
func (r *logReader) readEntry(line []byte) {
	if bytes.Contains(line, []byte("Exception")) || bytes.Contains(line, []byte("Error")) {
		if at := patterns().exception.FindIndex(line); at != nil {
			r.startChain(append(append(r.before, ' '), line[:at[0]]...))
			r.chain.addException(exceptionText(line[at[0]:]), r.line)
			line = nil
		}
	}
	if r.chain != nil && patterns().entry.Match(line) {
		r.endChain() // Any other line may be part of a message.
	}
	r.before = append(r.before[:0], line...)
}

// startChain is given the text that led up to the exception.
func (r *logReader) startChain(lead []byte) {
	r.endChain()
	r.chain, r.suppressed = &chain{Failure: Failure{Job: r.job}, clue: len(clues)}, 0
	r.chain.fatal = bytes.Contains(lead, []byte("FAIL")) || !patterns().passing.Match(lead)
	if task := patterns().task.FindSubmatch(lead); task != nil {
		r.chain.Task, r.chain.Operator = string(task[1]), string(task[2])
	}
}

// exceptionText cuts off what follows the string that holds the exception, in JSON.
func exceptionText(text []byte) string {
	for _, end := range []string{`","`, `"}`} {
		text, _, _ = bytes.Cut(text, []byte(end))
	}
	return strings.TrimSpace(string(text))
}

func (r *logReader) endChain() {
	c := r.chain
	if r.chain = nil; c == nil {
		return
	}
	// An exception in passing counts only where Flink's own words tie it to the restore.
	if c.fatal || c.clue < len(clues) {
		r.add(c.failure())
	}
}

func (r *logReader) add(f Failure) {
	peers := 0
	for i := range r.Failures {
		if known := &r.Failures[i]; known.merge(&f) {
			return
		} else if known.rank() == f.rank() {
			peers++
		}
	}
	if peers >= maxFailures {
		r.More = true
		return
	}
	r.Failures = append(r.Failures, f)
}

// merge adds what g says to f, if they are the same failure. Flink logs each several times,
// and names the task in only some of them.
func (f *Failure) merge(g *Failure) bool {
	if f.Kind != g.Kind || f.gist() != g.gist() || differ(f.Operator, g.Operator) || differ(f.Job, g.Job) {
		return false
	}
	f.Job, f.Task, f.Operator = cmp.Or(f.Job, g.Job), cmp.Or(f.Task, g.Task), cmp.Or(f.Operator, g.Operator)
	f.Connector, f.WithTTL = cmp.Or(f.Connector, g.Connector), f.WithTTL || g.WithTTL
	return true
}

func differ(a, b string) bool { return a != b && a != "" && b != "" }

// gist is the exception without the numbers that change from task to task and from try to try.
func (f *Failure) gist() string {
	if f.Kind == SavepointFiles {
		return "" // Each task misses another file.
	}
	_, message, _ := strings.Cut(f.Exception, ": ") // The class goes by another name once it was sent to the JobManager.
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, cmp.Or(message, f.Exception))
}
