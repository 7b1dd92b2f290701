package sqlparse

import "strings"

// withOptions parses WITH ('key' = 'value', ...), if it is next.
func (p *parser) withOptions() []Option {
	if !p.accept("WITH") {
		return nil
	}
	if p.tok.Kind == HolderToken {
		return []Option{p.optionHolder()}
	}
	return p.options()
}

// options parses ('key' = 'value', ...). A placeholder may stand for some of them, and their commas.
func (p *parser) options() []Option {
	p.expect("(")
	p.inOptions = true
	var buffer [16]Option
	options := buffer[:0]
	for more := !p.at(")"); more; {
		if p.atOptionHolder() {
			options = append(options, p.optionHolder())
			p.accept(",")
			more = !p.at(")")
		} else {
			options = append(options, p.option())
			more = p.accept(",") || p.atOptionHolder()
		}
	}
	p.closeList(")")
	p.inOptions = false
	return append([]Option(nil), options...)
}

func (p *parser) atOptionHolder() bool { return p.tok.templated && p.peek().sym != "=" }

// optionHolder makes a placeholder that stands for whole options a key without a value.
func (p *parser) optionHolder() Option {
	at := p.tok.Span
	return Option{Span: at, Key: p.stringValue(), KeySpan: at}
}

func (p *parser) option() Option {
	keySpan := p.tok.Span
	return p.optionValue(p.stringValue(), keySpan)
}

func (p *parser) optionValue(key string, keySpan Span) Option {
	p.expect("=")
	start := p.tok.Start
	value := p.continued(p.stringValue(), func() bool { return p.peek().sym != "=" }) // else a comma is missing
	return Option{p.from(keySpan.Start), key, value, keySpan, p.from(start)}
}

func (p *parser) set() Stmt {
	start := p.tok.Start
	p.expect("SET")
	if p.kind, p.inOptions = "SET", true; p.atEnd() {
		return &Command{Span: p.from(start), Kind: "SET"}
	}
	set := &Set{Unquoted: p.tok.Kind != StringToken}
	if set.Unquoted {
		set.Option = p.unquotedOption()
	} else {
		set.Option = p.option()
	}
	set.Span = p.from(start)
	return set
}

func (p *parser) unquotedOption() (o Option) {
	if o.Key, o.KeySpan = p.rawText("=; \t"); !p.at("=") {
		p.fail(`"="`)
	}
	// The value need not scan as SQL: hdfs://host has a comment marker in it.
	p.end = p.tok.End
	p.tok.Start = p.end + int32(len(p.text[p.end:])-len(strings.TrimLeft(p.text[p.end:], " \t")))
	if start := p.tok.Start; p.byteAt(int(start)) == '\'' {
		p.next()
		o.Value, o.ValueSpan = p.stringValue(), p.from(start)
	} else {
		o.Value, o.ValueSpan = p.rawText(";")
	}
	o.Span = p.from(o.KeySpan.Start)
	return o
}

// rawText consumes the text from the current token up to one of stops, a comment or the end of the line.
func (p *parser) rawText(stops string) (string, Span) {
	start := int(p.tok.Start)
	end := start
	for end < len(p.text) && strings.IndexByte(stops, p.text[end]) < 0 && p.text[end] != '\n' && !strings.HasPrefix(p.text[end:], " --") {
		end = max(end+1, p.placeholderEnd(end))
	}
	text := strings.TrimRight(p.text[start:end], " \t\r")
	if text == "" {
		p.tok.End = p.tok.Start
		p.next()
		p.fail("a key or a value")
	}
	p.tok.End = int32(start + len(text))
	p.advance()
	return text, p.from(int32(start))
}

func (p *parser) reset() Stmt {
	start := p.tok.Start
	p.expect("RESET")
	p.kind = "RESET"
	key := ""
	if p.tok.Kind == StringToken {
		key = p.stringValue()
	} else if !p.atEnd() {
		key, _ = p.rawText("; \t")
	}
	return &Reset{p.from(start), key}
}
