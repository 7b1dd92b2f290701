package rules

import "flinklint/internal/restore"

var maxParallelismChanged = onEdit(restore.MaxParallelismChanged, Error)
