package rules

import "flinklint/internal/restore"

var stateInputChanged = onEdit(restore.StateInputChanged, Warning)
