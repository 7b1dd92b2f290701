package flink

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table in docs/connectors.md")

const (
	connectorsPage = "../../docs/connectors.md"
	tableHead      = "| Connector | Emits | Takes over | Source state | Accepts | Sink state | IDs | Checked against |\n|---|---|---|---|---|---|---|---|\n"
)

func TestDocsListTheConnectors(t *testing.T) {
	page, err := os.ReadFile(connectorsPage)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), tableHead)
	_, after, _ := strings.Cut(rest, "\n\n")
	var rows strings.Builder
	for _, c := range connectors {
		rows.WriteString(connectorRow(c))
	}
	want := before + tableHead + rows.String() + "\n" + after
	if *update {
		if err := os.WriteFile(connectorsPage, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Errorf("%s is out of date: run make generate", connectorsPage)
	}
}

func connectorRow(c Connector) string {
	table := tableWith(DefaultVersion, true, nil)
	var source Source
	var sink Sink
	if c.Source != nil {
		source = c.Source(table)
	}
	if c.Sink != nil {
		sink = c.Sink(table)
	}
	accepts, ids := sink.Accepts.String(), "shown"
	if sink.AcceptsAny {
		accepts = "any"
	}
	if source.Unmodelled || sink.Unmodelled {
		ids = "not shown"
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s | %s | %s | %s | %s |\n",
		c.Name, source.Changelog, tasks(source), savedBy(source.Steps), accepts, savedBy(sink.Steps), ids, c.Checked)
}

func tasks(s Source) string {
	var names []string
	for _, task := range []struct {
		name string
		has  bool
	}{
		{"projection", s.Pushes.Has(PushProjection)}, {"filter", s.Pushes.Has(PushFilter)}, {"limit", s.Pushes.Has(PushLimit)},
		{"watermark", s.Pushes.Has(PushWatermark)}, {"lookup", s.Lookup},
	} {
		if task.has {
			names = append(names, task.name)
		}
	}
	return strings.Join(names, ", ")
}

func savedBy(steps []Step) string {
	var states []string
	for _, step := range steps {
		if step.State != "" {
			states = append(states, step.State)
		}
	}
	if len(steps) > 0 && len(states) == 0 {
		return "none"
	}
	return strings.Join(slices.Compact(states), ", ")
}
