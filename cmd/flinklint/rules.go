package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"flinklint/rules"
)

func rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rules [RULE]",
		Short:             "List the rules, or show one rule's page",
		Example:           "  flinklint rules group-key-changed",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRule,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listRules(cmd.OutOrStdout())
			}
			rule := rules.Lookup(args[0])
			if rule == nil {
				return errors.New(rules.Unknown(args[0]))
			}
			_, err := io.WriteString(cmd.OutOrStdout(), rule.Doc().Page)
			return err
		},
	}
}

func listRules(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, rule := range rules.All() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.ID, rule.Severity, rule.Doc().Summary)
	}
	return table.Flush()
}

func completeRule(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	for _, rule := range rules.All() {
		ids = append(ids, cobra.CompletionWithDesc(rule.ID, rule.Doc().Summary))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
