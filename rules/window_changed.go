package rules

import "flinklint/internal/restore"

var windowChanged = onEdit(restore.WindowChanged, Error)
