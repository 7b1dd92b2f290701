package rules

import "flinklint/internal/restore"

var joinChanged = onEdit(restore.JoinChanged, Error)
