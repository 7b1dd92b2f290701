package rules

import "flinklint/internal/restore"

var ttlShortened = onEdit(restore.TTLShortened, Warning)
