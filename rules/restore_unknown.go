package rules

import "flinklint/internal/restore"

var restoreUnknown = onEdit(restore.RestoreUnknown, Warning)
