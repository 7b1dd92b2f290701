package savepoint

// The bytes with which Flink tells the kinds of state handle apart.
const (
	noHandle                = 0
	inlineHandle            = 1
	fileHandle              = 2
	keyGroupsHandle         = 3
	operatorHandle          = 4
	incrementalHandle       = 5
	relativeFileHandle      = 6
	canonicalHandle         = 7
	changelogHandle         = 8
	changesInlineHandle     = 9
	changesInFilesHandle    = 10
	incrementalHandleWithID = 11
	keyGroupsHandleWithID   = 12
	changesInStorageHandle  = 13
	changelogHandleWithID   = 14
	segmentHandle           = 15
	emptySegmentHandle      = 16
	mergedOperatorHandle    = 17

	// In-flight rows have numbers of their own; from this one on they are merged.
	mergedInFlightHandle = 3
)

// state reads a blob that is part of the operator's state.
func (d *decoder) state() *blob {
	b := d.blob()
	if b != nil {
		d.operator.Stateful = true
		d.operator.Size += b.size
	}
	return b
}

func (d *decoder) blob() *blob {
	b := &blob{handle: extent{start: d.at}}
	kind := d.byte()
	if kind == keyGroupsHandle { // Flink wraps a blob so only once.
		d.readKeyGroups()
		b.handle.start, kind = d.at, d.byte()
	}
	switch kind {
	case noHandle, emptySegmentHandle:
		return nil
	case inlineHandle:
		d.text() // name
		b.inline = d.bytes()
		b.size = int64(len(b.inline))
		return b
	case fileHandle:
		b.size, b.path = d.long(), d.text()
	case relativeFileHandle:
		b.path, b.size, b.relative = d.text(), d.long(), true
	case segmentHandle:
		b.offset, b.size = d.long(), d.long()
		d.int() // scope
		b.path = d.text()
		d.text() // ID
		d.operator.unmovable = merged
	default:
		d.corrupt("a state handle of kind", kind)
	}
	if b.size < 0 || b.offset < 0 {
		d.corrupt("a size or offset of", min(b.size, b.offset))
	}
	b.handle.end = d.at
	d.operator.files = append(d.operator.files, b)
	return b
}

// readKeyGroups returns where the first key group starts in its blob, or 0 if none has entries.
func (d *decoder) readKeyGroups() (first int64) {
	d.int() // the first group's number
	d.each(func() {
		if offset := d.long(); offset > 0 && (first == 0 || offset < first) {
			first = offset
		}
	})
	return first
}

// readKeyedState returns the blob that describes the keyed states, if it has one.
func (d *decoder) readKeyedState(depth int) (header *blob) {
	switch kind := d.byte(); {
	case kind == noHandle:
	case kind == keyGroupsHandle || kind == keyGroupsHandleWithID || kind == canonicalHandle:
		return d.readFull(kind)
	case kind == incrementalHandle || kind == incrementalHandleWithID:
		return d.readIncremental(kind)
	case (kind == changelogHandle || kind == changelogHandleWithID) && depth == 0:
		return d.readChangelog(kind)
	case kind == changesInlineHandle:
		d.take(24) // key groups and sequence numbers
		d.each(func() { d.int(); d.operator.Size += int64(len(d.bytes())) })
		d.text() // ID
	case kind == changesInFilesHandle || kind == changesInStorageHandle:
		d.readChangeFiles(kind)
	default:
		d.corrupt("keyed state of kind", kind)
	}
	return nil
}

func (d *decoder) readFull(kind byte) *blob {
	entries := d.readKeyGroups()
	all := d.state()
	if kind == keyGroupsHandleWithID {
		d.text()
	}
	if all == nil || entries == 0 {
		return all
	}
	header := *all
	header.size = min(entries, all.size)
	return &header
}

func (d *decoder) readIncremental(kind byte) *blob {
	d.long()  // checkpoint
	d.text()  // backend
	d.take(8) // key groups
	if kind == incrementalHandleWithID {
		d.long() // bytes uploaded
	}
	header := d.state()
	for range 2 { // shared files, then its own
		d.each(func() { d.text(); d.state() })
	}
	if kind == incrementalHandleWithID {
		d.text()
	}
	return header
}

func (d *decoder) readChangelog(kind byte) (header *blob) {
	d.take(16) // key groups and bytes uploaded
	d.each(func() { header = d.readKeyedState(1) })
	d.each(func() { d.readKeyedState(1) })
	d.long() // materialization
	if kind == changelogHandleWithID {
		d.long()
	}
	d.text() // ID
	d.operator.Stateful, d.operator.unmovable = true, inChangelog
	return header
}

func (d *decoder) readChangeFiles(kind byte) {
	d.take(8) // key groups
	d.each(func() { d.long(); d.blob() })
	d.operator.Size += d.long()
	d.long() // bytes uploaded
	d.text() // ID
	if kind == changesInStorageHandle {
		d.text()
	}
}
