package rules

import "flinklint/internal/restore"

var partitionKeyChanged = onEdit(restore.PartitionKeyChanged, Error)
