package rules

var duplicateUID = Rule{ID: "duplicate-uid", Severity: Error, On: Repository, Run: func(p *Pass) {
	if p.Code == nil {
		return
	}
	for _, d := range p.Code.Duplicates {
		if d.Inherited && p.Run.OnlyNew {
			continue
		}
		p.Report(Finding{
			Span:    d.What.Again.Span,
			Message: "uid " + codeName(d.What.Again) + " is used twice in one job",
			Details: []string{"Flink refuses to build the job, with IllegalArgumentException: Hash collision on user-specified ID. Give the newer operator a uid of its own."},
			Related: []Related{{d.What.First.Span, "the other use"}},
		})
	}
}}
