package rules

import "flinklint/internal/restore"

var optionChanged = onEdit(restore.OptionChanged, Error)
