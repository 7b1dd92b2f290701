package job

import (
	"path"
	"slices"
	"strings"
	"sync"

	"flinklint/internal/source"
)

// An index says which scripts of a revision may define which names. It is built only when a job needs another file.
type index struct {
	scripts map[string]*indexed
	// definers lists script IDs in order, by lower-case name.
	definers map[string][]string
	folders  map[string]folder
}

type indexed struct {
	script
	*outline
	path string
	// flink and foreign are set where the configuration or the text settles the dialect.
	flink, foreign bool
}

// An outline is what a quick scan shows of a text. Its names are in lower case.
type outline struct {
	mark      mark
	confluent bool
	creates   []string
	// borrows has the names that can mean a definition in another file.
	borrows []string
}

// A folder counts the scripts of a settled dialect: its own, and all down to any depth.
type folder struct{ own, all tally }

type tally struct{ flink, confluent, foreign int }

func (t *tally) add(s *indexed) {
	if s.foreign {
		t.foreign++
	} else if t.flink++; s.confluent {
		t.confluent++
	}
}

// outlines remembers the outline of each file, since both revisions share most.
type outlines struct{ byFile sync.Map }

func (o *outlines) of(file *source.File) *outline {
	if known, ok := o.byFile.Load(file); ok {
		return known.(*outline)
	}
	made := newOutline(file)
	o.byFile.Store(file, made)
	return made
}

func newOutline(file *source.File) *outline {
	o := &outline{mark: markOf(file.Text), confluent: looksConfluent(file.Text)}
	created, used := map[string]bool{}, map[mention]bool{}
	switched := strings.Contains(file.Text, "USE ") || strings.Contains(file.Text, "use ") || strings.Contains(file.Text, "Use ")
	for m := range mentions(file.Text) {
		if m.role != creates {
			used[mention{name: m.name, qualified: m.qualified}] = true
			continue
		}
		o.creates = append(o.creates, strings.ToLower(m.name))
		created[m.name] = created[m.name] || !m.qualified && !switched
	}
	for m := range used {
		if m.qualified || !created[m.name] {
			o.borrows = append(o.borrows, strings.ToLower(m.name))
		}
	}
	if isDbtView(file.Text) {
		o.creates = append(o.creates, strings.ToLower(stem(file.Name)))
	}
	return o
}

func (s *side) buildIndex() *index {
	paths := slices.DeleteFunc(slices.Clone(s.tree.Paths()), func(name string) bool { return !s.mayLend(name) })
	found := make([][]*indexed, len(paths))
	source.InParallel(len(paths), func(i int) {
		scripts, _ := s.scriptsIn(paths[i]) // a file that cannot be read is reported in its own right
		for _, sc := range scripts {
			entry := &indexed{script: sc, outline: s.outlines.of(sc.parts[0]), path: paths[i]}
			if d, settled := markedDialect(sc, func() mark { return entry.mark }); settled {
				entry.flink, entry.foreign = d.foreign == "", d.foreign != ""
			}
			found[i] = append(found[i], entry)
		}
	})
	x := &index{scripts: make(map[string]*indexed, len(paths)), definers: map[string][]string{}, folders: map[string]folder{}}
	for _, entry := range slices.Concat(found...) {
		x.add(entry)
	}
	for name, ids := range x.definers {
		x.definers[name] = source.Union(ids)
	}
	return x
}

func (x *index) add(s *indexed) {
	x.scripts[s.id] = s
	for _, name := range s.creates {
		x.definers[name] = append(x.definers[name], s.id)
	}
	if !s.flink && !s.foreign {
		return
	}
	for dir, own := path.Dir(s.id), true; ; dir, own = path.Dir(dir), false {
		f := x.folders[dir]
		if f.all.add(s); own {
			f.own.add(s)
		}
		if x.folders[dir] = f; dir == "." {
			return
		}
	}
}

// around returns the tally of the nearest folder that has any script of a settled dialect.
func (x *index) around(id string) tally {
	for dir := path.Dir(id); ; dir = path.Dir(dir) {
		if t := x.folders[dir].all; t != (tally{}) || dir == "." {
			return t
		}
	}
}

func (x *index) definedBy(name string, test func(*indexed) bool) bool {
	return slices.ContainsFunc(x.definers[strings.ToLower(name)], func(id string) bool { return test(x.scripts[id]) })
}

func isFlink(s *indexed) bool { return s.flink }

func (x *index) usesFlinkTable(text string) bool {
	return slices.ContainsFunc(append(namesIn(text, reads), namesIn(text, writes)...), func(name string) bool { return x.definedBy(name, isFlink) })
}

// writesForeignTable reports whether a text inserts into a table that only another dialect's files create.
func (x *index) writesForeignTable(text string) bool {
	return slices.ContainsFunc(namesIn(text, writes), func(name string) bool {
		return !x.definedBy(name, isFlink) && x.definedBy(name, func(s *indexed) bool { return s.foreign })
	})
}
