package rules

import "flinklint/internal/restore"

var parallelismChanged = onEdit(restore.ParallelismChanged, Error)
