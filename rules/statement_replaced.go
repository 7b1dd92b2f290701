package rules

import "flinklint/internal/restore"

var statementReplaced = onEdit(restore.StatementReplaced, Error)
