package job

import (
	"path"
	"slices"
	"strings"

	"flinklint/internal/catalog"
	"flinklint/internal/config"
	"flinklint/internal/source"
	"flinklint/sqlparse"
)

// findChanges works out which files differ, and which others have jobs that this can reach.
func (c *comparison) findChanges() {
	c.changed, c.affected = map[string]bool{}, map[string]bool{}
	var scripts []string
	for _, name := range c.revisions.Changed(func(name string) bool { return c.old.mayLend(name) || c.now.mayLend(name) || c.isInput(name) }) {
		c.changed[name] = true
		c.allAffected = c.allAffected || c.bearsOnAll(name)
		if !config.IsYAML(name) || len(c.old.manifest(name).Scripts)+len(c.now.manifest(name).Scripts) > 0 {
			scripts = append(scripts, name)
		}
	}
	c.commitsAll = slices.ContainsFunc(c.now.request.committing, func(name string) bool { return c.bearsOnAll(name) || c.isArtifact(name) })
	// Past this many, comparing the other files' jobs is cheaper than working out which to compare.
	const many = 200
	if c.allAffected = c.allAffected || len(scripts) > many || slices.ContainsFunc(c.revisions.Touched(), c.isArtifact); !c.allAffected {
		c.spread(c.redefined(scripts))
	}
}

func (c *comparison) isInput(name string) bool {
	return config.IsFile(name) || c.old.inputs[name] || c.now.inputs[name]
}

// bearsOnAll reports whether a file can change a job without the job naming anything in it.
func (c *comparison) bearsOnAll(name string) bool {
	return c.isInput(name) || config.IsYAML(name) && len(c.old.manifest(name).Deployments)+len(c.now.manifest(name).Deployments) > 0
}

// isArtifact reports whether a path is a jar or a compiled plan that differs.
func (c *comparison) isArtifact(name string) bool {
	switch path.Ext(name) {
	case ".jar":
		return c.old.tree.Hash(name) != c.now.tree.Hash(name)
	case ".json":
		old, _ := c.old.tree.Read(name)
		now, _ := c.now.tree.Read(name)
		return old != now && slices.ContainsFunc([]*source.File{old, now}, func(f *source.File) bool {
			return f != nil && strings.Contains(f.Text, `"flinkVersion"`)
		})
	}
	return false
}

// redefined returns the names whose definitions differ in the given files.
func (c *comparison) redefined(files []string) []string {
	names := make([][]string, len(files))
	source.InParallel(len(files), func(i int) {
		old, now := c.old.definitionsIn(files[i]), c.now.definitionsIn(files[i])
		for id := range old {
			names[i] = append(names[i], catalog.Differences(old[id], now[id])...)
		}
		for id := range now {
			if old[id] == nil {
				names[i] = append(names[i], catalog.Differences(nil, now[id])...)
			}
		}
	})
	return slices.Concat(names...)
}

func (s *side) definitionsIn(name string) map[string]*catalog.Script {
	definitions := map[string]*catalog.Script{}
	scripts, _ := s.scriptsIn(name) // a file that cannot be read is reported in its own right
	for _, sc := range scripts {
		if d, _ := markedDialect(sc, func() mark { return markOf(sc.text()) }); d.foreign == "" {
			definitions[sc.id] = s.replayDDL(sc, sqlparse.Parse(sc.text())).ddl
		}
	}
	return definitions
}

// spread marks the files that may take one of the names from another file, and in turn those that may take theirs.
func (c *comparison) spread(names []string) {
	if len(names) == 0 {
		return
	}
	borrowers := map[string][]*indexed{}
	for _, s := range c.now.index().scripts {
		for _, name := range s.borrows {
			if !s.foreign {
				borrowers[name] = append(borrowers[name], s)
			}
		}
	}
	reached := map[*indexed]bool{}
	for len(names) > 0 {
		name := strings.ToLower(names[0])
		names = names[1:]
		for _, s := range borrowers[name] {
			if !reached[s] {
				reached[s], c.affected[s.path], names = true, true, append(names, s.creates...)
				c.allAffected = c.allAffected || c.now.inputs[s.path]
			}
		}
		delete(borrowers, name)
	}
}
