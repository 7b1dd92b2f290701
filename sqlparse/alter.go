package sqlparse

func (p *parser) alter() Stmt {
	start := p.tok.Start
	p.expect("ALTER")
	p.accept("TEMPORARY")
	p.accept("SYSTEM")
	a := &Alter{Kind: p.objectKind("ALTER "), IfExists: p.acceptAll("IF", "EXISTS"), Name: p.targetName()}
	switch verb := p.expectOne("ADD", "MODIFY", "DROP", "RENAME", "SET", "RESET", "AS", "PARTITION", "COMMENT", "SUSPEND", "RESUME", "REFRESH", "COMPACT"); {
	case p.atPartitions():
		p.skipRest()
	case verb == "ADD":
		p.alterSchema(a, AlterAdd)
	case verb == "MODIFY":
		p.alterSchema(a, AlterModify)
	case verb == "DROP":
		p.alterDrop(a)
	case verb == "RENAME":
		p.alterRename(a)
	case verb == "SET" && p.at("("):
		a.Action, a.Options = AlterSet, p.options()
	case verb == "RESET":
		a.Action, a.Keys = AlterReset, parenList(p, p.stringValue)
	case verb == "AS" && a.Kind == FunctionObject:
		a.Action, a.Class = AlterClass, p.stringValue()
		p.language()
	case verb == "AS":
		a.Action, a.Query = AlterQuery, p.query()
	case verb == "SET" && a.Kind != MaterializedTableObject:
		p.fail(`"("`)
	default:
		p.skipRest()
	}
	a.Span = p.from(start)
	return a
}

func (p *parser) atPartitions() bool {
	return p.at("PARTITION") || p.at("IF") && (p.peek().sym == "NOT" || p.peek().sym == "EXISTS")
}

func (p *parser) alterSchema(a *Alter, action AlterAction) {
	a.Action = action
	if p.at("DISTRIBUTION") && (p.peek().sym == "BY" || p.peek().sym == "INTO") {
		p.advance()
		a.Distribution = p.distribution()
		return
	}
	p.schemaChange(&a.Schema)
	requireTypes(a.Columns)
}

// schemaChange parses one schema element, or several in parentheses. A column may say where it goes.
func (p *parser) schemaChange(s *Schema) {
	several := p.accept("(")
	for more := true; more; more = several && p.accept(",") {
		known := len(s.Columns)
		if p.schemaElement(s); len(s.Columns) > known {
			column := s.Columns[known]
			if column.First = p.accept("FIRST"); p.accept("AFTER") {
				column.After = p.ident()
			}
		}
	}
	if several {
		p.closeList(")")
	}
}

func (p *parser) alterDrop(a *Alter) {
	switch {
	case p.acceptAll("PRIMARY", "KEY"):
		a.Action = AlterDropPrimaryKey
	case p.accept("CONSTRAINT"):
		a.Action, a.Keys = AlterDropConstraint, []string{p.ident().Name}
	case p.accept("WATERMARK"):
		a.Action = AlterDropWatermark
	case p.accept("DISTRIBUTION"):
		a.Action = AlterDropDistribution
	case p.at("("):
		a.Action, a.DropColumns = AlterDropColumns, parenList(p, p.name)
	default:
		a.Action, a.DropColumns = AlterDropColumns, []Name{p.name()}
	}
}

func (p *parser) alterRename(a *Alter) {
	if a.Action = AlterRename; !p.at("TO") {
		a.Action, a.DropColumns = AlterRenameColumn, []Name{p.name()}
	}
	p.expect("TO")
	a.NewName = p.name()
}
