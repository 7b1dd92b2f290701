package rules

import "flinklint/internal/restore"

var compiledPlanStale = onEdit(restore.CompiledPlanStale, Warning)
