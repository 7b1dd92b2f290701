//go:build conformance

package conformance

import (
	"cmp"
	"fmt"
	"path/filepath"
	"testing"
)

// TestBroker runs the edits of testdata/kafka on a real broker again. With -record, it adds or replaces their answers.
func TestBroker(t *testing.T) {
	archive, cases := brokerCases(t)
	dirs := make([]string, len(cases))
	for i, c := range cases {
		dirs[i] = filepath.Join(t.TempDir(), "case")
		must(t, WriteFiles(dirs[i], map[string]string{"old.sql": c.Old.SQL, "new.sql": c.New.SQL}))
	}
	for _, oracle := range oracles(t) {
		var answered []Case
		for i, r := range oracle.runOn(t, "kafka", dirs) {
			c := cases[i]
			fmt.Printf("%s on %s: %s\n", c.Name, oracle.Setup, cmp.Or(r.Invalid, string(r.Outcome)))
			if was, ok := c.Answers[oracle.Setup]; r.Invalid != "" || ok && was.Outcome != r.Outcome {
				t.Errorf("%s on %s was recorded as %q", c.Name, oracle.Setup, was.Outcome)
			}
			if r.Invalid == "" {
				answered = append(answered, oracle.brokerCase(c, r))
			}
		}
		if answered = matching(t, *record, answered); len(answered) > 0 {
			must(t, archive.Record(brokerGroup, answered))
		}
	}
}

func (o Oracle) brokerCase(c Case, r reply) Case {
	answer := Answer{r.Outcome, c.label(r.Outcome), shorten(cmp.Or(r.Error, r.Example))}
	return Case{c.Name, o.script(c.Old.SQL, r.OldOperators), o.script(c.New.SQL, r.NewOperators), map[Setup]Answer{o.Setup: answer}}
}
