package rules

import "flinklint/internal/restore"

var sourceChanged = onEdit(restore.SourceChanged, Error)
