package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Score tallies how far flinklint agrees with Flink.
type Score struct {
	grades         map[Grade]int
	outcomes       map[Outcome]int
	verdicts       int
	graphs, agreed int
}

// Add scores a case under each of its setups, and describes each disagreement.
func (s *Score) Add(c Case) (disagreements []string) {
	if s.grades == nil {
		s.grades, s.outcomes = map[Grade]int{}, map[Outcome]int{}
	}
	for _, setup := range sortedSetups(c.Answers) {
		answer := c.Answers[setup]
		verdict, findings := Verdict(c.Old.SQL, c.New.SQL, setup)
		grade := answer.Grade(verdict)
		s.verdicts++
		s.grades[grade]++
		s.outcomes[answer.Outcome]++
		if grade != Exact {
			disagreements = append(disagreements, fmt.Sprintf("%s: %s on %s: Flink %s, so %s; flinklint says %s%s",
				grade, c.Name, setup, answer.Outcome, strings.Join(answer.Right, " or "), verdict, findings))
		}
	}
	return slices.Concat(disagreements, s.addGraphs(c.Name, c.Old), s.addGraphs(c.Name+" (edited)", c.New))
}

func (s *Score) addGraphs(name string, script Script) (disagreements []string) {
	for _, version := range slices.Sorted(maps.Keys(script.Operators)) {
		s.graphs++
		if err := compareOperators(script.SQL, version, script.Operators[version]); err != nil {
			disagreements = append(disagreements, fmt.Sprintf("graph: %s on %s: %v", name, version, err))
		} else {
			s.agreed++
		}
	}
	return disagreements
}

// MeetsTarget reports whether nothing was missed, and 98% of verdicts and of graphs are exact.
func (s *Score) MeetsTarget() bool {
	return s.grades[Missed] == 0 && s.grades[Exact]*100 >= s.verdicts*98 && s.agreed*100 >= s.graphs*98
}

func (s *Score) String() string {
	text := "graphs: " + share(s.agreed, s.graphs) + " with Flink's operators, IDs and stored rows"
	if s.verdicts == 0 {
		return text
	}
	return fmt.Sprintf("Flink: %d compatible, %d restores, %d diverges, %d fails\nverdicts: %s exact, %d missed, %d false alarms, %d otherwise inexact\n%s",
		s.outcomes[Compatible], s.outcomes[Restores], s.outcomes[Diverges], s.outcomes[Fails],
		share(s.grades[Exact], s.verdicts), s.grades[Missed], s.grades[FalseAlarm], s.grades[Inexact], text)
}

// share rounds down, so that only all is 100%.
func share(part, whole int) string {
	return fmt.Sprintf("%d/%d (%.1f%%)", part, whole, float64(1000*part/max(whole, 1))/10)
}
