package rules

import "flinklint/internal/restore"

var patternChanged = onEdit(restore.PatternChanged, Error)
