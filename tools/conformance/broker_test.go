package conformance

import (
	"strings"
	"testing"
)

const (
	brokerDir   = "../../testdata/kafka"
	brokerGroup = "restores"
)

func brokerCases(t *testing.T) (*Archive, []Case) {
	t.Helper()
	archive, err := OpenArchive(brokerDir)
	if err != nil {
		t.Fatal(err)
	}
	cases, err := archive.Read(brokerGroup)
	if err != nil || len(cases) == 0 {
		t.Fatalf("no cases in %s: %v", brokerDir, err)
	}
	return archive, cases
}

// TestRecordedThroughKafka holds verdicts and operator IDs to restores that ran on a real broker with the real connector.
func TestRecordedThroughKafka(t *testing.T) {
	var score Score
	_, cases := brokerCases(t)
	for _, c := range cases {
		if disagreements := score.Add(c); len(disagreements) > 0 {
			t.Error(strings.Join(disagreements, "\n"))
		}
	}
	t.Log("\n" + score.String())
}
