package rules

var savepointMismatch = Rule{ID: "savepoint-mismatch", Severity: Error, On: Repository, Run: func(p *Pass) {
	if p.Savepoint == nil {
		return
	}
	for _, problem := range p.Savepoint.Problems {
		p.Report(Finding{Span: problem.Span, Verdict: problem.Verdict, Message: problem.Message, Details: problem.Details})
	}
}}
