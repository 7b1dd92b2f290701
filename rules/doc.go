package rules

import (
	"embed"
	"strings"
)

//go:embed docs/*.md
var pages embed.FS

// A Doc is a rule's page, which `flinklint rules`, SARIF and the manual all show.
type Doc struct {
	Page        string // Markdown: a title, a summary, prose, and the sections "Bad" and "Good"
	Summary     string // the first paragraph
	Description string // the first two paragraphs
}

// Doc returns the rule's documentation.
func (r *Rule) Doc() Doc {
	page := r.page()
	intro, _, _ := strings.Cut(page, "\n## ")
	paragraphs := strings.Split(intro, "\n\n")[1:]
	first := func(n int) string {
		return strings.Join(strings.Fields(strings.Join(paragraphs[:min(n, len(paragraphs))], " ")), " ")
	}
	return Doc{Page: page, Summary: first(1), Description: first(2)}
}

func (r *Rule) page() string {
	page, _ := pages.ReadFile("docs/" + r.ID + ".md") // a test holds each rule to having one
	return string(page)
}
