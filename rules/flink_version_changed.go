package rules

import "flinklint/internal/restore"

var flinkVersionChanged = onEdit(restore.FlinkVersionChanged, Warning)
