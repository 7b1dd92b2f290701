package rules

import "flinklint/internal/restore"

var primaryKeyChanged = onEdit(restore.PrimaryKeyChanged, Error)
