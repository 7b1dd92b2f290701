package rules

import "flinklint/internal/restore"

var stateBackendChanged = onEdit(restore.StateBackendChanged, Error)
