package flink

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func tableWith(version Version, keyed bool, options map[string]string) Table {
	return Table{Version: version, Name: "t", Keyed: keyed, Options: maps.All(options), Option: func(key string) string { return options[key] }}
}

// declaration is what the oracle's "connectors" verb prints for one side of a table.
type declaration struct {
	Refused    string
	Changes    string
	Implements []string
	Metadata   []string
}

// planned keeps the interfaces that the table has a field for.
func (d declaration) planned() declaration {
	if d.Refused != "" {
		return declaration{}
	}
	d.Implements = slices.DeleteFunc(d.Implements, func(name string) bool {
		return !strings.HasSuffix(name, "TableSource") && !strings.HasSuffix(name, "PushDown")
	})
	d.Changes = strings.NewReplacer("INSERT", "I", "UPDATE_BEFORE", "UB", "UPDATE_AFTER", "UA", "DELETE", "D", "[", "", "]", "", " ", "").Replace(d.Changes)
	return d
}

func sourceDeclaration(c *Connector, table Table) declaration {
	if c.Source == nil {
		return declaration{}
	}
	table.Partitioned = true // a jar declares partition push-down whatever the table
	s := c.Source(table)
	d := declaration{Changes: s.Changelog.String(), Metadata: s.Metadata}
	for name, has := range map[string]bool{
		"ScanTableSource": s.Scan, "LookupTableSource": s.Lookup,
		"SupportsProjectionPushDown": s.Pushes.Has(PushProjection), "SupportsFilterPushDown": s.Pushes.Has(PushFilter | PushFilterHint),
		"SupportsLimitPushDown": s.Pushes.Has(PushLimit), "SupportsWatermarkPushDown": s.Pushes.Has(PushWatermark),
		"SupportsPartitionPushDown": s.Pushes.Has(PushPartitions),
	} {
		if has {
			d.Implements = append(d.Implements, name)
		}
	}
	slices.Sort(d.Implements)
	return d
}

func sinkDeclaration(c *Connector, table Table) declaration {
	switch {
	case c.Sink == nil:
		return declaration{}
	case c.Sink(table).AcceptsAny:
		return declaration{Changes: Retract.String()}
	}
	return declaration{Changes: c.Sink(table).Accepts.String()}
}

func TestConnectorsAgreeWithTheirJars(t *testing.T) {
	var recorded struct {
		Tables map[string]struct {
			Options      map[string]string
			Keyed        bool
			Source, Sink declaration
		}
	}
	text, err := os.ReadFile("testdata/connectors.json")
	if err == nil {
		err = json.Unmarshal(text, &recorded)
	}
	if err != nil {
		t.Fatal(err)
	}
	checked := map[string]bool{}
	for name, jar := range recorded.Tables {
		c, table := LookupConnector(jar.Options["connector"]), tableWith(V1_20, jar.Keyed, jar.Options)
		want := [...]declaration{jar.Source.planned(), jar.Sink.planned()}
		if diff := cmp.Diff(want, [...]declaration{sourceDeclaration(c, table), sinkDeclaration(c, table)}, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-jar +table):\n%s", name, diff)
		}
		checked[c.Name] = true
	}
	for _, c := range connectors {
		if strings.HasPrefix(c.Checked, "jar") != checked[c.Name] {
			t.Errorf("%s claims to be checked against %q, but has a recorded jar: %v", c.Name, c.Checked, checked[c.Name])
		}
	}
}

// describeSteps writes "Name" for a step, with "*" for state, "?" for disposable state, "~" for legacy and "@uid".
func describeSteps(steps []Step) string {
	var words []string
	for _, step := range steps {
		word := step.Name
		switch {
		case step.Disposable:
			word += "?"
		case step.State != "":
			word += "*"
		}
		if step.Legacy {
			word += "~"
		}
		if step.UID != "" {
			word += "@" + step.UID
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestOptionsChangeConnectors(t *testing.T) {
	for _, test := range []struct {
		connector string
		version   Version
		options   string
		// source and sink are the changelog and the steps. An empty one is not checked.
		source, sink string
	}{
		{"kafka", V1_20, "", "I Source*", "I Writer? Committer?"},
		{"kafka", V1_20, "sink.delivery-guarantee=EXACTLY-ONCE", "", "I Writer* Committer*"},
		{"kafka", V1_20, "format=debezium-avro-confluent", "I,UB,UA,D Source*", "I,UB,UA,D Writer? Committer?"},
		{"kafka", V1_20, "value.format=avro-debezium-registry", "I,UB,UA,D Source*", ""},
		{"kinesis", V1_20, "stream=s", "I Source*~", "I Writer*"},
		{"kinesis", V1_20, "stream.arn=a", "I Source*", ""},
		{"jdbc", V2_0, "", "I Source~", "I,UA,D Sink"},
		{"jdbc", V2_1, "", "I Source*", "I,UA,D Sink"},
		{"mysql-cdc", V1_20, "scan.incremental.snapshot.enabled=false", "I,UB,UA,D Source*~", ""},
		{"mongodb-cdc", V1_20, "", "I,UA,D Source*~", ""},
		{"mongodb-cdc", V1_20, "scan.full-changelog=true scan.incremental.snapshot.enabled=true", "I,UB,UA,D Source*", ""},
		{"doris", V1_20, "source.scan.mode=latest sink.ignore.update-before=false", "I,UB,UA,D Source*", "I,UB,UA,D Writer* Committer*"},
		{"doris", V1_20, "source.use-old-api=true sink.enable-2pc=false", "I Source~", "I,UA,D Writer? Committer?"},
		{"starrocks", V1_20, "sink.semantic=exactly-once", "", " Sink*"},
		{"starrocks", V1_20, "sink.use.new-sink-api=true", "", " Writer? Committer?"},
		{"clickhouse", V2_1, "", "", "I,UA,D Writer"},
		{"filesystem", V1_20, "auto-compaction=true", "", "I FileWriter* CompactCoordinator* Compactor* Writer"},
		{"filesystem", V1_18, "", "", "I FileWriter* Sink"},
		{"datagen", V2_2, "fields.id.kind=random", "I Source~", ""},
		{"datagen", V2_2, "fields.id.kind=sequence", "I Source*~", ""},
		{"paimon", V1_20, "", "I,UA,D Source*", "I,UA,D Writer* Committer*"},
		{"paimon", V1_20, "changelog-producer=lookup source.operator-uid.suffix=a", "I,UB,UA,D Source*@Source_t_a", ""},
		{"hudi", V1_20, "read.streaming.enabled=true changelog.enabled=true hoodie.table.name=h",
			"I,UB,UA,D Source*~@uid_split_monitor_h Reader*@uid_split_reader_h", "I,UB,UA,D Writer*@uid_stream_write_h"},
		{"fluss", V1_20, "table.changelog.image=WAL table.delete.behavior=ignore", "I,UA Source*", "I,UA,D Writer"},
	} {
		options := map[string]string{}
		for pair := range strings.FieldsSeq(test.options) {
			key, value, _ := strings.Cut(pair, "=")
			options[key] = value
		}
		c, table := LookupConnector(test.connector), tableWith(test.version, true, options)
		if test.source != "" {
			if s := c.Source(table); s.Changelog.String()+" "+describeSteps(s.Steps) != test.source {
				t.Errorf("%s source with %q: got %s %s, want %s", c.Name, test.options, s.Changelog, describeSteps(s.Steps), test.source)
			}
		}
		if test.sink != "" {
			if s := c.Sink(table); s.Accepts.String()+" "+describeSteps(s.Steps) != test.sink {
				t.Errorf("%s sink with %q: got %s %s, want %s", c.Name, test.options, s.Accepts, describeSteps(s.Steps), test.sink)
			}
		}
	}
}
