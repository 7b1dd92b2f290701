package conformance

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"flinklint/tools/conformance/generate"
)

// An Oracle asks real Flink through tools/oracle, and keeps each answer in a folder.
type Oracle struct {
	Program string
	Cache   string
	Setup   Setup
}

// batchSize spreads a JVM's start over many questions. The oracle keeps every plan and savepoint until it exits.
const batchSize = 130

// A reply is one line of the oracle's output.
type reply struct {
	Invalid, Error, Example               string
	Outcome                               Outcome
	Operators, OldOperators, NewOperators []replyOperator
}

type replyOperator struct {
	Name, ID, Key string
	States        map[string]string
}

// A Refusal is a generated case on which Flink gives no answer.
type Refusal struct {
	Name, Reason string
}

// Restores returns the first n edits of the seed that Flink can run, and those that it could not.
func (o Oracle) Restores(seed, n int) ([]Case, []Refusal, error) {
	var cases []Case
	var refused []Refusal
	for len(cases) < n {
		if len(refused) > n {
			return nil, nil, fmt.Errorf("most edits get no answer: %s", refused[0].Reason)
		}
		var names []string
		var edits []generate.Edit
		var questions []question
		for i := range n - len(cases) {
			job := generate.Job{Seed: seed, Index: len(cases) + len(refused) + i}
			edit := job.Edit()
			names, edits = append(names, editName(job, edit)), append(edits, edit)
			questions = append(questions, question{"restore", map[string]string{"old.sql": edit.Old, "new.sql": edit.New}})
		}
		replies, err := o.ask(questions)
		if err != nil {
			return nil, nil, err
		}
		for i, r := range replies {
			if r.Invalid != "" {
				refused = append(refused, Refusal{names[i], r.Invalid})
				continue
			}
			answer := Answer{r.Outcome, rightVerdicts(r.Outcome, edits[i].Kinds), shorten(cmp.Or(r.Error, r.Example))}
			cases = append(cases, Case{names[i], o.script(edits[i].Old, r.OldOperators), o.script(edits[i].New, r.NewOperators), map[Setup]Answer{o.Setup: answer}})
		}
	}
	return cases, refused, nil
}

// shorten drops the advice and the repetitions that Flink puts around the cause of a failure.
func shorten(evidence string) string {
	evidence = strings.Replace(evidence, "Failed to rollback to checkpoint/savepoint  ", "", 1)
	evidence = strings.Replace(evidence, "For heap backends, the", "The", 1)
	evidence, _, _ = strings.Cut(evidence, " to the new program")
	return evidence
}

func editName(job generate.Job, edit generate.Edit) string {
	name := "generated/" + job.Name()
	for _, kind := range edit.Kinds {
		name += "-" + string(kind)
	}
	return name
}

// Graphs returns those of the seed's first n jobs that Flink can plan, and those that it could not.
func (o Oracle) Graphs(seed, n int) ([]Case, []Refusal, error) {
	jobs, questions := make([]generate.Job, n), make([]question, n)
	for i := range jobs {
		jobs[i] = generate.Job{Seed: seed, Index: i, PlanOnly: true}
		questions[i] = question{"graph", map[string]string{"job.sql": jobs[i].SQL()}}
	}
	replies, err := o.ask(questions)
	var cases []Case
	var refused []Refusal
	for i, r := range replies {
		if name := "generated/" + jobs[i].Name() + "-graph"; r.Invalid != "" {
			refused = append(refused, Refusal{name, r.Invalid})
		} else {
			cases = append(cases, Case{Name: name, Old: o.script(jobs[i].SQL(), r.Operators)})
		}
	}
	return cases, refused, err
}

func (o Oracle) script(sql string, found []replyOperator) Script {
	operators := make([]Operator, len(found))
	for i, op := range found {
		operators[i] = op.brief()
	}
	return Script{sql, map[string][]Operator{o.Setup.Version: operators}}
}

func (op replyOperator) brief() Operator {
	brief := Operator{ID: op.ID[:idDigits], Kind: op.Name}
	if strings.HasPrefix(op.Name, "Source: ") {
		brief.Kind = "Source"
	} else if strings.Contains(op.Name, ":") {
		brief.Kind = "Sink"
	}
	if op.Key != "" {
		brief.State = "by " + op.Key
	}
	for _, name := range slices.Sorted(maps.Keys(op.States)) {
		if op.States[name] != "operator state" {
			brief.State += " " + name + "=" + op.States[name]
		}
	}
	return brief
}

// A question is a verb of the oracle, and the files that it is about.
type question struct {
	verb  string
	files map[string]string
}

// folder is where the question's files and its answer are kept.
func (o Oracle) folder(q question) string {
	hash := sha256.Sum256([]byte(q.files["job.sql"] + "\x00" + q.files["old.sql"] + "\x00" + q.files["new.sql"]))
	setup := o.Setup.Version
	if q.verb == "restore" {
		setup += "-" + o.Setup.Backend
	}
	return filepath.Join(o.Cache, q.verb, setup, hex.EncodeToString(hash[:12]))
}

const answerFile = "answer.json"

// ask answers questions that have one verb. Only those missing from the cache need a JVM.
func (o Oracle) ask(questions []question) ([]reply, error) {
	missing := slices.DeleteFunc(slices.Clone(questions), func(q question) bool {
		_, err := os.Stat(filepath.Join(o.folder(q), answerFile))
		return err == nil
	})
	for batch := range slices.Chunk(missing, batchSize) {
		if err := o.run(batch); err != nil {
			return nil, err
		}
	}
	replies := make([]reply, len(questions))
	for i, q := range questions {
		line, err := os.ReadFile(filepath.Join(o.folder(q), answerFile))
		if err == nil {
			err = json.Unmarshal(line, &replies[i])
		}
		if err != nil {
			return nil, err
		}
	}
	return replies, nil
}

// run stores each answer as it comes, so that an interrupted run loses nothing.
func (o Oracle) run(batch []question) error {
	args := []string{batch[0].verb}
	for _, q := range batch {
		if err := WriteFiles(o.folder(q), q.files); err != nil {
			return err
		}
		if q.verb == "restore" {
			args = append(args, o.folder(q))
		} else {
			args = append(args, filepath.Join(o.folder(q), "job.sql"))
		}
	}
	var log strings.Builder
	cmd := exec.Command(o.Program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "FLINK="+o.Setup.Version, "BACKEND="+o.Setup.Backend), &log
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	lines := bufio.NewReader(out)
	for _, q := range batch {
		var line []byte
		if line, err = lines.ReadBytes('\n'); err == nil {
			err = os.WriteFile(filepath.Join(o.folder(q), answerFile), line, 0o644)
		}
		if err != nil {
			_ = cmd.Process.Kill() // it may have exited already
			break
		}
	}
	if err := errors.Join(err, cmd.Wait()); err != nil {
		return fmt.Errorf("%s: %w\n%s", o.Program, err, log.String())
	}
	return nil
}

// WriteFiles writes texts to paths under a folder, and creates the folders that they need.
func WriteFiles(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
