package rules

import "flinklint/internal/restore"

var aggregateChanged = onEdit(restore.AggregateChanged, Error)
