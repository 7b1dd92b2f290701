package rules

var missingUID = Rule{ID: "missing-uid", Severity: Warning, On: Repository, Run: func(p *Pass) {
	if p.Code == nil {
		return
	}
	for _, step := range p.Code.Missing {
		if step.Inherited && p.Run.OnlyNew {
			continue
		}
		message := step.What.Method + " after keyBy sets no uid"
		if step.What.Source {
			message = "the source in " + step.What.Method + " sets no uid"
		}
		p.Report(Finding{Span: step.What.Span, Message: message, Details: []string{
			"Its state is saved under an ID that Flink derives from the shape of the job, so adding or moving any operator can break the restore.",
			"Before the job first runs, add right after it:  .uid(\"...\")",
			"On a running job, adding one is itself a break, unless .setUidHash(...) names the old ID too.",
		}})
	}
}}
