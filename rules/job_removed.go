package rules

var jobRemoved = Rule{ID: "job-removed", Severity: Note, OnChange: true, Run: func(p *Pass) {
	if p.New != nil {
		return
	}
	p.Report(Finding{
		Span:    p.Old.Job.Span,
		Message: "job " + p.Old.Job.Name + " is removed",
		Details: []string{"Stop it with a savepoint if you may want it back. If it was only renamed, keep its pipeline.name, so that its restore is checked."},
	})
}}
