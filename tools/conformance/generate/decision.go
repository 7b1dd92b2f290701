package generate

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
)

// A scope takes the decisions of one part of a script.
type scope struct {
	*script
	path string
	// copy tells apart the places where one sub-plan is written out, so an edit can touch only one.
	copy string
	// last is set for the stage that feeds a sink.
	last bool
}

func (s scope) in(name string) scope {
	s.path += "/" + name
	return s
}

func (s scope) nth(name string, i int) scope {
	return s.in(name + strconv.Itoa(i))
}

func (s scope) roll(name string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(s.path + "/" + name)) // a hash never fails
	var pcg rand.PCG
	pcg.Seed(hash.Sum64(), uint64(s.job.Seed)<<32+uint64(s.job.Index))
	pcg.Uint64()
	return pcg.Uint64()
}

// edited records a decision, and reports whether this build reverses it.
func (s scope) edited(kind Kind, name string) bool {
	if kind == fixed {
		return false
	}
	name = s.copy + s.path + "/" + name
	if !slices.Contains(s.decisions[kind], name) {
		s.decisions[kind] = append(s.decisions[kind], name)
	}
	return slices.Contains(s.flipped, name)
}

func (s scope) chance(kind Kind, name string, percent uint64) bool {
	return s.roll(name)%100 < percent != s.edited(kind, name)
}

// maybe returns the text or nothing.
func (s scope) maybe(kind Kind, name string, percent uint64, text string) string {
	if s.chance(kind, name, percent) {
		return text
	}
	return ""
}

// oneOf picks an option. Repeating an option makes it more likely.
func oneOf[T comparable](s scope, kind Kind, name string, options ...T) T {
	picked := options[s.roll(name)%uint64(len(options))]
	others := slices.DeleteFunc(slices.Clone(options), func(option T) bool { return option == picked })
	if len(others) > 0 && s.edited(kind, name) {
		return others[s.roll(name+"'")%uint64(len(others))]
	}
	return picked
}

// swapped returns the items, with the first two in either order.
func swapped[T any](s scope, kind Kind, name string, percent uint64, items ...T) []T {
	items = slices.Clone(items)
	if len(items) > 1 && s.chance(kind, name, percent) {
		items[0], items[1] = items[1], items[0]
	}
	return items
}

// shuffled orders items by a hash of their names, so that one more item leaves the rest in order.
func shuffled[T any](s scope, items []T, name func(T) string) []T {
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int {
		return cmp.Compare(s.roll(name(a)), s.roll(name(b)))
	})
}

type choice[T any] struct {
	value  T
	weight float64
}

// weighted picks by rendezvous hashing, so that losing another choice does not change the pick.
func weighted[T any](s scope, decision string, choices []choice[T], name func(T) string) T {
	cost := func(c choice[T]) float64 {
		return -math.Log(float64(s.roll(decision+"/"+name(c.value)))/math.MaxUint64) / c.weight
	}
	return slices.MinFunc(choices, func(a, b choice[T]) int { return cmp.Compare(cost(a), cost(b)) }).value
}

// pick chooses a column. An edit mostly takes another of the same type, which Flink cannot notice.
func (s scope) pick(kind Kind, name string, candidates columns) column {
	order := shuffled(s, candidates, func(c column) string { return name + "/" + c.slot })
	picked := order[0]
	if len(order) > 1 && s.edited(kind, name) {
		same := slices.IndexFunc(order[1:], func(c column) bool { return c.typ == picked.typ })
		if same < 0 || s.chance(fixed, name+"/retype", 25) {
			same = 0
		}
		picked = order[1+same]
	}
	picked.slot = s.path + "/" + name
	return picked
}

// pickSome chooses up to n different columns.
func (s scope) pickSome(kind Kind, name string, n int, candidates columns) columns {
	var picked columns
	for i := 0; i < n && len(candidates) > 0; i++ {
		picked = append(picked, s.pick(kind, name+strconv.Itoa(i), candidates))
		candidates = candidates.without(picked)
	}
	return picked
}
