package rules

import "flinklint/internal/restore"

var operatorIDChanged = onEdit(restore.OperatorIDChanged, Error)
