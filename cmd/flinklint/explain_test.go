package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

func TestDocsShowRealDiagram(t *testing.T) {
	explain := exec.CommandContext(t.Context(), "flinklint", "explain", "--format", "mermaid", "examples/growing")
	explain.Dir = projectRoot
	diagram, err := explain.Output()
	path, block := filepath.Join(projectRoot, "README.md"), regexp.MustCompile("(?ms)^```mermaid\n.*?^```$")
	if err != nil || !block.MatchString(readPage(t, path)) {
		t.Fatalf("there is no diagram: %v", err)
	}
	expectPage(t, path, block.ReplaceAllLiteralString(readPage(t, path), "```mermaid\n"+string(diagram)+"```"))
}
