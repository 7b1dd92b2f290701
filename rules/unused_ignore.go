package rules

var unusedIgnore = Rule{ID: "unused-ignore", Severity: Warning, On: Repository, Run: func(p *Pass) {
	for _, d := range p.UnusedIgnores {
		p.Report(Finding{
			Span:    d.Span,
			Message: "there is no " + d.Rule + " finding to ignore here",
			Details: []string{"Remove the comment, or move it to the statement that has the finding."},
		})
	}
}}
