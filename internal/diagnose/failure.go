// Package diagnose reads the log of a job that failed, says whether its state is to blame,
// and finds the operator and the edit in the SQL.
package diagnose

import "strings"

// Kind is what went wrong.
type Kind string

// The kinds of failure.
const (
	KeySerializer   Kind = "key-serializer"
	StateSerializer Kind = "state-serializer"
	TTLSwitched     Kind = "ttl-switched"
	UnreadableState Kind = "unreadable-state"
	Unmapped        Kind = "unmapped-operator"
	MaxParallelism  Kind = "max-parallelism"
	SavepointPath   Kind = "savepoint-path"
	SavepointFiles  Kind = "savepoint-files"
	NotState        Kind = "not-state"
)

// Failure is one thing that went wrong, however often the log repeats it.
type Failure struct {
	Kind Kind
	// Line is where the log first gives Exception, which is the last cause of its chain
	// or the one that decided the Kind.
	Line      int
	Exception string
	// Job, Task and Operator are what the log says of where it happened, or empty. Task is a
	// chain of operators' names, and Operator an ID: of the chain's first, unless one is named.
	Job, Task, Operator string
	// Connector is set if the exception came out of one: "jdbc", "kafka".
	Connector string
	// WithTTL says that the state which failed has a TTL now.
	WithTTL bool
}

// A clue is a sign of a kind of failure, found in any exception of a chain.
type clue struct {
	kind Kind
	text string
}

// clues are in order of precedence. Flink's wording of them is the same from 1.18 to 2.3.
var clues = [...]clue{
	{Unmapped, "Cannot map checkpoint/savepoint state for operator"},
	{Unmapped, "There is no operator for the state"},
	{MaxParallelism, "Max parallelism mismatch between"},
	{MaxParallelism, "of the restored state is lower than the configured parallelism"},
	{MaxParallelism, "has been taken and the current maximum parallelism"},
	{KeySerializer, "The new key serializer"},
	{StateSerializer, "StateMigrationException"},
	{StateSerializer, "Incompatible key/value state types"},
	{UnreadableState, "does not exist in the NFA"},
	{SavepointPath, "Cannot find checkpoint or savepoint file/directory"},
	{SavepointPath, "Cannot find meta data file"},
	{SavepointPath, "Cannot access file system for checkpoint/savepoint path"},
	{SavepointPath, "is not a valid file URI"},
	{SavepointFiles, "Unexpected magic number"},
	{SavepointFiles, "Unrecognized checkpoint version number"},
}

// A trait is something that the stack frames of a chain show.
type trait uint8

const (
	loadsMetadata trait = 1 << iota
	resolvesPath
	fetchesState
	readsState
	deserializes
	hasTTL
)

var traitFrames = [...]struct {
	trait trait
	frame string
}{
	{loadsMetadata, "Checkpoints.loadAndValidateCheckpoint"},
	{resolvesPath, ".resolveCheckpointPointer"},
	{fetchesState, "StateHandle.openInputStream"},
	{fetchesState, "StateDownloader."},
	{readsState, "BackendRestorerProcedure."},
	{readsState, "ValueState.value"},
	{readsState, "MapState"},
	{readsState, "ListState."},
	{deserializes, ".deserialize"},
	{hasTTL, "TtlStateFactory.createTtlStateContext"},
}

// A chain is an exception with its causes, of which it keeps only what decides its Failure.
type chain struct {
	Failure
	// clue indexes the best clue so far, and is len(clues) if there is none.
	clue   int
	traits trait
	// fatal is false for an exception that was only logged in passing.
	fatal bool
}

func (c *chain) addException(text string, line int) {
	for i := range min(c.clue+1, len(clues)) {
		if strings.Contains(text, clues[i].text) {
			c.clue, c.Exception, c.Line = i, text, line
			break
		}
	}
	if c.clue == len(clues) {
		c.Exception, c.Line = text, line
	}
	if id := patterns().operatorID.FindStringSubmatch(text); id != nil {
		c.Operator = id[1]
	}
}

func (c *chain) addFrame(frame string) {
	for _, t := range traitFrames {
		if strings.Contains(frame, t.frame) {
			c.traits |= t.trait
		}
	}
	if c.Connector == "" && strings.Contains(frame, "connector") {
		if name := patterns().connector.FindStringSubmatch(frame); name != nil && name[1] != "base" {
			c.Connector = name[1]
		}
	}
}

func (c *chain) failure() Failure {
	f := c.Failure
	f.Kind, f.WithTTL = c.kind(), c.traits&hasTTL != 0
	return f
}

func (c *chain) kind() Kind {
	switch {
	case c.clue < len(clues) && clues[c.clue].kind == StateSerializer && strings.Count(c.Exception, "$TtlSerializer") == 1:
		return TTLSwitched // It names the old serializer and the new, and only one of them has a TTL.
	case c.clue < len(clues):
		return clues[c.clue].kind
	case c.traits&resolvesPath != 0:
		return SavepointPath
	case c.traits&(loadsMetadata|fetchesState) != 0:
		return SavepointFiles
	case c.traits&readsState != 0 && c.traits&deserializes != 0 && !strings.Contains(c.Exception, "OutOfMemoryError"):
		return UnreadableState
	}
	return NotState
}
