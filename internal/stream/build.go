package stream

import (
	"flinklint/internal/job"
	"flinklint/internal/plan"
)

// Build plans a streaming job as Flink would. An error is a *plan.Error.
func Build(j *job.Job, _ plan.Assumptions) (*Graph, error) {
	return nil, &plan.Error{Span: j.Span, Message: "the query is not modelled"}
}
