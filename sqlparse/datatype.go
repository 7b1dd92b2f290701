package sqlparse

// builtinType returns the canonical name of the type that a keyword starts, or "".
func builtinType(keyword string) string {
	switch keyword {
	case "INTEGER":
		return "INT"
	case "CHARACTER":
		return "CHAR"
	case "DEC", "NUMERIC":
		return "DECIMAL"
	case "REAL":
		return "FLOAT"
	case "CHAR", "VARCHAR", "STRING", "BINARY", "VARBINARY", "BYTES", "BOOLEAN", "TINYINT", "SMALLINT", "INT",
		"BIGINT", "FLOAT", "DOUBLE", "DECIMAL", "DATE", "TIME", "TIMESTAMP", "TIMESTAMP_LTZ", "INTERVAL",
		"ARRAY", "MULTISET", "MAP", "ROW", "STRUCTURED", "RAW", "VARIANT", "BITMAP", "NULL":
		return keyword
	}
	return ""
}

func (p *parser) newType(name string) *DataType {
	return p.types.new(DataType{Name: name, Precision: -1, Scale: -1})
}

// dataType parses a type with its nullability and any ARRAY or MULTISET after it.
func (p *parser) dataType() *DataType {
	p.enter()
	start := p.tok.Start
	t := p.baseType()
	for {
		if p.accept("NOT") {
			p.expect("NULL")
			t.NotNull = true
		} else if p.at("NULL") && p.peek().sym != "ON" { // RETURNING INT NULL ON ERROR
			p.advance()
		}
		if t.Span = p.from(start); !p.at("ARRAY") && !p.at("MULTISET") {
			p.leave()
			return t
		}
		p.link()
		elem := t
		t = p.newType(p.acceptOne("ARRAY", "MULTISET"))
		t.Elem = elem
	}
}

func (p *parser) baseType() *DataType {
	start := p.tok.Start
	t := p.newType(builtinType(p.tok.sym))
	if t.Name == "" {
		if !p.atName() {
			p.fail("a data type")
		}
		t.Custom = p.name().String()
		return t
	}
	p.advance()
	switch t.Name {
	case "CHAR", "VARCHAR", "BINARY", "VARBINARY", "DECIMAL", "TIME", "TIMESTAMP", "TIMESTAMP_LTZ":
		p.sizedType(t, start)
	case "DOUBLE":
		p.accept("PRECISION")
	case "INTERVAL":
		var units IntervalLit
		p.intervalUnits(&units)
		if t.Custom, t.Precision, t.Scale = units.Unit, units.Precision, units.FractionPrecision; units.ToUnit != "" {
			t.Custom += " TO " + units.ToUnit
		}
	case "ARRAY", "MULTISET", "MAP":
		p.collectionType(t)
	case "ROW", "STRUCTURED":
		p.rowType(t)
	case "RAW":
		t.Custom = parenList(p, p.stringValue)[0]
	default:
		if p.at("(") {
			p.refuse(t.Name + " takes no length or precision")
		}
	}
	return t
}

func (p *parser) sizedType(t *DataType, start int32) {
	if (t.Name == "CHAR" || t.Name == "BINARY") && p.accept("VARYING") {
		t.Name = "VAR" + t.Name
	}
	t.Precision, t.Scale = p.precisionAndScale()
	switch {
	case p.acceptAll("CHARACTER", "SET"):
		p.ident()
	case p.accept("WITHOUT"):
		p.expect("TIME", "ZONE")
	case t.Name == "TIMESTAMP" && p.accept("WITH"):
		p.expect("LOCAL", "TIME", "ZONE")
		t.Name = "TIMESTAMP_LTZ"
	}
	if p.hasPlaceholder(p.from(start)) {
		t.Name, t.Custom = "", p.from(start).In(p.text)
	}
}

// precisionAndScale parses (p) or (p, s), giving -1 for what is absent or a placeholder.
func (p *parser) precisionAndScale() (precision, scale int) {
	if !p.accept("(") {
		return -1, -1
	}
	precision, scale = p.size(), -1
	if p.accept(",") {
		scale = p.size()
	}
	p.expect(")")
	return precision, scale
}

func (p *parser) size() int {
	if p.tok.templated {
		p.advance()
		return -1
	}
	return p.integer()
}

func (p *parser) collectionType(t *DataType) {
	p.expect("<")
	if t.Name == "MAP" {
		t.Key = p.dataType()
		p.expect(",")
	}
	t.Elem = p.dataType()
	p.expect(">")
}

func (p *parser) rowType(t *DataType) {
	if p.accept("<>") {
		return
	}
	closer := ">"
	if p.expectOne("<", "(") == "(" {
		closer = ")"
	}
	if t.Name == "STRUCTURED" {
		t.Custom = p.stringValue()
		p.accept(",")
	}
	if !p.at(closer) {
		t.Fields = commaList(p, p.field)
	}
	p.closeList(closer)
}

func (p *parser) field() *Field {
	f := &Field{Name: p.ident(), Type: p.dataType()}
	if p.tok.Kind == StringToken { // its description
		p.advance()
	}
	f.Span = p.from(f.Name.Start)
	return f
}
