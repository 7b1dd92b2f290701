package rules

import "flinklint/internal/restore"

var storedRowChanged = onEdit(restore.StoredRowChanged, Error)
