package rules

import "flinklint/internal/restore"

var ttlToggled = onEdit(restore.TTLToggled, Error)
