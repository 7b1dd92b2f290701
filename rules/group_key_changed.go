package rules

import "flinklint/internal/restore"

var groupKeyChanged = onEdit(restore.GroupKeyChanged, Error)
