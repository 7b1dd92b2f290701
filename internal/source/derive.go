package source

import (
	"sort"
	"strings"

	"flinklint/sqlparse"
)

// A piece says that a derived text, from offset at up to the next piece, comes from a range of its host.
type piece struct {
	at     int32
	from   sqlparse.Span
	copied bool // byte for byte; otherwise every byte stands for the whole range
}

// Derivation builds a File out of parts of another, so that its spans lead back to that one.
type Derivation struct {
	host   *File
	text   strings.Builder
	pieces []piece
}

// Derive starts an empty text that is derived from f.
func (f *File) Derive() *Derivation { return &Derivation{host: f} }

// Copy appends the host's bytes from start to end.
func (d *Derivation) Copy(start, end int) {
	if n := len(d.pieces) - 1; n >= 0 && d.pieces[n].copied && int(d.pieces[n].from.End) == start {
		d.pieces[n].from.End = int32(end)
		d.text.WriteString(d.host.Text[start:end])
		return
	}
	d.add(start, end, d.host.Text[start:end], true)
}

// Replace appends text, which stands for the host's bytes from start to end.
func (d *Derivation) Replace(start, end int, text string) { d.add(start, end, text, false) }

func (d *Derivation) add(start, end int, text string, copied bool) {
	if text != "" {
		d.pieces = append(d.pieces, piece{int32(d.text.Len()), sqlparse.Span{Start: int32(start), End: int32(end)}, copied})
		d.text.WriteString(text)
	}
}

// File returns the derived file.
func (d *Derivation) File() *File {
	return &File{Path: d.host.Path, Name: d.host.Name, Text: d.text.String(), Base: d.host.Base, Truncated: d.host.Truncated, host: d.host, pieces: d.pieces}
}

func (f *File) inHost(s sqlparse.Span) sqlparse.Span {
	if len(f.pieces) == 0 {
		return sqlparse.Span{}
	}
	first, last := f.pieceAt(s.Start), f.pieceAt(max(s.Start, s.End-1))
	in := sqlparse.Span{Start: first.from.Start, End: last.from.End}
	if first.copied {
		in.Start += s.Start - first.at
	}
	if last.copied {
		in.End = last.from.Start + s.End - last.at
	}
	return in
}

func (f *File) pieceAt(offset int32) piece {
	return f.pieces[sort.Search(len(f.pieces), func(i int) bool { return f.pieces[i].at > offset })-1]
}
