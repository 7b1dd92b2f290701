package savepoint

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// maxHeader bounds how much of a state file is read to learn its types.
const maxHeader = 16 << 20

// locate finds a state file. A checkpoint names its shared files by URI, and may have been copied
// from there, so they are looked for beside it. What _metadata says never leads anywhere else.
func (s *Savepoint) locate(b *blob) (string, error) {
	folder, name := path.Split(b.path)
	places := []string{name}
	if parent := path.Base(folder); !b.relative && (parent == "shared" || parent == "taskowned") {
		places = append(places, filepath.Join("..", parent, name))
	}
	if b.relative && folder != "" || !filepath.IsLocal(name) || strings.EqualFold(name, metadataName) {
		return "", fmt.Errorf("%q is not the name of a state file", b.path)
	}
	for _, place := range places {
		file := filepath.Join(s.Dir, place)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			return file, checkSize(file, info.Size(), b)
		}
	}
	return "", fmt.Errorf("state file %q is missing: copy it into %s", b.path, s.Dir)
}

func checkSize(file string, size int64, b *blob) error {
	if size-b.offset < b.size {
		return fmt.Errorf("%s is cut short: it has %d bytes, and %s says %d", file, size, metadataName, b.offset+b.size)
	}
	return nil
}

// layout reads the types of an operator's keyed state, which it must have.
func (s *Savepoint) layout(o *Operator) (layout, error) {
	b := o.header
	if b.path == "" {
		return readLayout(b.inline[:b.size]), nil
	}
	name, err := s.locate(b)
	if err != nil {
		return layout{}, err
	}
	file, err := os.Open(name)
	if err != nil {
		return layout{}, err
	}
	defer file.Close()
	header, err := io.ReadAll(io.NewSectionReader(file, b.offset, min(b.size, maxHeader)))
	return readLayout(header), err
}
