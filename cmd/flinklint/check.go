package main

import (
	"github.com/spf13/cobra"

	"flinklint/internal/check"
	"flinklint/internal/job"
	"flinklint/internal/report"
)

func checkCommand() *cobra.Command {
	var request job.Request
	var out output
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report each job's standing findings, and its verdict against the base",
		Long: `Report each job's standing findings, and its verdict against the base: the Git revision that
stands for what is deployed. Outside a repository there is no base, and only standing findings are reported.

With --staged and --changed, as in a commit hook, it prints nothing if the commit touches no job.`,
		Example: `  flinklint check
  flinklint check --base v1.4.0 jobs/orders
  flinklint check --format sarif=flinklint.sarif --format markdown=summary.md`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			request.Paths, out.quiet = paths, request.Staged && request.ChangedOnly
			r, err := checkRepository(cmd, request, out.wants(report.Markdown))
			if err != nil {
				return err
			}
			return out.finish(cmd, r)
		},
	}
	addBaseFlag(cmd, &request.Base)
	cmd.Flags().BoolVar(&request.Staged, "staged", false, "read the index, not the work tree")
	cmd.Flags().BoolVar(&request.ChangedOnly, "changed", false, "report only what the change introduces")
	addFlinkFlags(cmd, &request.Flags)
	addOutputFlags(cmd, &out)
	return cmd
}

func checkRepository(cmd *cobra.Command, request job.Request, diagrams bool) (*check.Result, error) {
	w, err := job.Open(request)
	if err != nil {
		return nil, err
	}
	return runCheck(cmd, w, check.Options{OnlyNew: request.ChangedOnly, Partial: len(request.Paths) > 0, Diagrams: diagrams}), nil
}

// runCheck checks w and closes it.
func runCheck(cmd *cobra.Command, w *job.Workspace, opts check.Options) *check.Result {
	defer w.Close()
	if isTerminal(cmd.ErrOrStderr()) {
		defer showProgress(cmd.ErrOrStderr(), w.Progress)()
	}
	return check.Run(w, opts)
}
