package flink

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// ParseDuration reads a duration as Flink's configuration does. A number with no unit is milliseconds.
// A duration too long for time.Duration, about 292 years, is cut to that.
func ParseDuration(text string, v Version) (time.Duration, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if strings.HasPrefix(text, "p") && v.Has(ISODurations) {
		return parseISODuration(text)
	}
	label := strings.TrimLeft(text, "0123456789")
	count, err := strconv.ParseInt(text[:len(text)-len(label)], 10, 64)
	if err != nil {
		return 0, errors.New("it does not start with a whole number")
	}
	unit := durationUnit(strings.TrimSpace(label))
	if unit == 0 {
		return 0, fmt.Errorf("%q is not a unit of time: use ms, s, min, h or d", strings.TrimSpace(label))
	}
	return time.Duration(min(count, math.MaxInt64/int64(unit))) * unit, nil
}

func durationUnit(label string) time.Duration {
	switch label {
	case "d", "day", "days":
		return 24 * time.Hour
	case "h", "hour", "hours":
		return time.Hour
	case "m", "min", "minute", "minutes":
		return time.Minute
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "", "ms", "milli", "millis", "millisecond", "milliseconds":
		return time.Millisecond
	case "µs", "micro", "micros", "microsecond", "microseconds":
		return time.Microsecond
	case "ns", "nano", "nanos", "nanosecond", "nanoseconds":
		return time.Nanosecond
	}
	return 0
}

// parseISODuration reads p1dt2h3m4s, whose part after the t is in Go's own notation.
func parseISODuration(text string) (time.Duration, error) {
	date, clock, _ := strings.Cut(text[1:], "t")
	days, dateErr := time.ParseDuration("0" + strings.Replace(date, "d", "h", 1))
	rest, clockErr := time.ParseDuration("0" + clock)
	if dateErr != nil || clockErr != nil || date+clock == "" {
		return 0, errors.New("it is not an ISO 8601 duration such as PT1H")
	}
	return 24*days + rest, nil
}

// LacksUnit reports whether a duration is a bare number, which Flink reads as milliseconds.
func LacksUnit(text string) bool { return strings.Trim(text, " 0123456789") == "" }
