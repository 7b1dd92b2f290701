package conformance

import (
	"strings"
	"testing"
)

const recordedDir = "../../testdata/restore"

func recordedGroups(t testing.TB) map[string][]Case {
	t.Helper()
	archive, err := OpenArchive(recordedDir)
	if err != nil {
		t.Fatal(err)
	}
	names, err := archive.Groups()
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases in %s: %v", recordedDir, err)
	}
	groups := map[string][]Case{}
	for _, name := range names {
		if groups[name], err = archive.Read(name); err != nil {
			t.Fatal(err)
		}
	}
	return groups
}

// TestRecorded holds every verdict and operator ID to what real Flink did. With -v it prints the tally.
func TestRecorded(t *testing.T) {
	var score Score
	for group, cases := range recordedGroups(t) {
		t.Run(group, func(t *testing.T) {
			for _, c := range cases {
				if disagreements := score.Add(c); len(disagreements) > 0 {
					t.Error(strings.Join(disagreements, "\n"))
				}
			}
		})
	}
	t.Log("\n" + score.String())
}
