package bind

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"flinklint/internal/catalog"
	"flinklint/internal/datatype"
	"flinklint/internal/flink"
	"flinklint/internal/plan"
	"flinklint/internal/source"
	"flinklint/sqlparse"
)

// buildName binds the CTE, view or table of a name.
func (e env) buildName(name *sqlparse.TableName) *plan.Node {
	for c := e.ctes; c != nil && len(name.Name.Parts) == 1; c = c.before {
		if c.name == name.Name.Last() {
			return c.node
		}
	}
	span := e.span(name.Name)
	found := e.lookup(catalog.Parts(name.Name), span)
	if found.View != nil {
		return e.buildView(found.View, span)
	}
	return e.buildTable(e.describe(found, name.Hints), span)
}

func (e env) lookup(name []string, span source.Span) catalog.Relation {
	found, err := e.catalog.Relation(name)
	if err == nil {
		return found
	}
	if placed, ok := errors.AsType[*source.Error](err); ok {
		panic(&plan.Error{Span: placed.Span, Message: placed.Message})
	}
	panic(&plan.Error{Span: span, Message: err.Error()})
}

// maxViewDepth bounds how deep views can nest.
const maxViewDepth = 10_000

func (e env) buildView(view *catalog.View, use source.Span) *plan.Node {
	node, seen := e.views[view]
	switch {
	case seen && node == nil:
		panic(plan.Invalid(use, "view %s is defined in terms of itself", view.Name.Object))
	case seen:
		return node
	case e.depth == maxViewDepth:
		panic(&plan.Error{Span: use, Message: "views nest more than 10,000 deep, which is the limit"})
	case e.views == nil:
		e.views = map[*catalog.View]*plan.Node{}
	}
	e.views[view] = nil
	e.depth++
	node = env{binder: e.binder, file: view.File, catalog: view.Scope}.buildQuery(view.Query, true)
	e.depth--
	checkSize(node.Size(), view.Span)
	if len(view.Columns) > 0 {
		// Flink expands a view with a column list anew for each use, so INSERTs never share it.
		node = rename(node, view.Columns, view.Span)
	} else if len(e.job.Inserts) > 1 {
		node = share(node, view.Span)
	}
	e.views[view] = node
	return node
}

// rename gives the columns of a node the names of a column list.
func rename(node *plan.Node, names []string, span source.Span) *plan.Node {
	return plan.NewCalc(node, plan.Refs(node.Fields), renamed(node.Fields, names, span), nil, span)
}

func renamed(fields []plan.Field, names []string, span source.Span) []plan.Field {
	if len(names) != len(fields) {
		if hasRest(fields) {
			panic(plan.Unmodelled(span, "a column list over * of a table without DDL"))
		}
		panic(plan.Invalid(span, "the list names %d columns, but there are %d", len(names), len(fields)))
	}
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].Name = names[i]
	}
	return fields
}

func hasRest(fields []plan.Field) bool {
	return slices.ContainsFunc(fields, func(f plan.Field) bool { return f.Name == plan.Rest })
}

// describe returns a table with its options, but no columns yet.
func (e env) describe(found catalog.Relation, hints []*sqlparse.Hint) *plan.Table {
	t := &plan.Table{Name: found.Name.Object, FullName: found.Name.String(), Def: found.Table}
	for _, hint := range hints {
		for _, option := range hint.Options {
			if hint.Name == "OPTIONS" {
				t.Hints = append(t.Hints, plan.Option{Key: option.Key, Value: option.Value, Span: e.span(option)})
			}
		}
	}
	if t.Def != nil {
		found.Connector, t.KeySpan = t.Def.Connector, t.Def.KeySpan
	}
	t.Connector = e.job.Connector(cmp.Or(t.Option("connector"), found.Connector))
	return t
}

func (e env) facts(t *plan.Table) flink.Table {
	return flink.Table{
		Version: e.version, Name: t.Name, Option: t.Option, Options: t.Options(),
		Keyed: len(t.PrimaryKey) > 0, Partitioned: t.Def != nil && len(t.Def.PartitionedBy) > 0,
	}
}

// definedColumns returns a table's columns as declared, those of CREATE TABLE AS included.
func (e env) definedColumns(def *catalog.Table) []catalog.Column {
	if def.As == nil {
		return def.Columns
	}
	query := e.buildView(def.As, def.Span)
	var columns, derived []catalog.Column
	for _, field := range query.Fields {
		column := catalog.Column{Name: field.Name, Type: field.Type.Plain(), Span: def.Span}
		if i := slices.IndexFunc(def.Columns, named(field.Name)); i >= 0 {
			column = def.Columns[i]
		}
		column.Type = column.Type.WithNotNull(column.Type.NotNull || slices.Contains(def.PrimaryKey, field.Name))
		derived = append(derived, column)
	}
	slices.SortStableFunc(derived, func(a, b catalog.Column) int {
		return slices.Index(def.ColumnOrder, a.Name) - slices.Index(def.ColumnOrder, b.Name)
	})
	for _, column := range def.Columns {
		if !slices.ContainsFunc(derived, named(column.Name)) {
			columns = append(columns, column)
		}
	}
	return append(columns, derived...)
}

func named(name string) func(catalog.Column) bool {
	return func(c catalog.Column) bool { return c.Name == name }
}

// store lists a table's stored columns, physical ones first, and finds its key among them.
func (e env) store(t *plan.Table, columns []catalog.Column, writing bool) {
	t.Columns = make([]plan.Column, 0, len(columns))
	for _, kind := range [...]catalog.ColumnKind{catalog.Physical, catalog.Metadata} {
		for i := range columns {
			if c := &columns[i]; c.Kind == kind && !(writing && c.Virtual) {
				t.Columns = append(t.Columns, plan.Column{Name: c.Name, Type: e.version.Declared(c.Type), Metadata: c.MetadataKey, Span: c.Span})
			}
		}
	}
	for _, name := range t.Def.PrimaryKey {
		i := slices.IndexFunc(t.Columns, func(c plan.Column) bool { return c.Name == name })
		if i < 0 {
			panic(plan.Invalid(t.KeySpan, "the primary key names %q, which is no stored column", name))
		}
		t.PrimaryKey = append(t.PrimaryKey, i)
	}
}

// buildTable returns a scan, with the table's computed columns and watermark on top.
func (e env) buildTable(t *plan.Table, span source.Span) *plan.Node {
	if t.Def == nil {
		e.doubt(plan.UndefinedTable, t.Name, span, plan.ColumnsReversed)
		fields := e.openFields(e.openTable(t.Name))
		for _, field := range fields {
			t.Columns = append(t.Columns, plan.Column{Name: field.Name, Type: field.Type, Span: span})
		}
		return e.buildScan(t, span)
	}
	columns := e.definedColumns(t.Def)
	e.store(t, columns, false)
	if e.job.Confluent && !slices.ContainsFunc(columns, named(confluentRowtime)) {
		columns = e.addConfluentRowtime(t, columns)
	}
	node := e.buildScan(t, span)
	if slices.ContainsFunc(columns, func(c catalog.Column) bool { return c.Kind != catalog.Physical }) {
		node = e.buildComputed(node, columns, span)
	}
	if w := t.Def.Watermark; w != nil && w.Column != confluentRowtime {
		node = env{binder: e.binder, file: w.File, catalog: e.catalog}.buildWatermark(node, w)
	}
	return node
}

func (e env) addConfluentRowtime(t *plan.Table, columns []catalog.Column) []catalog.Column {
	rowtime := datatype.Sized(datatype.TimestampLTZ, 3).Required()
	rowtime.Time = datatype.Rowtime
	t.Columns = append(t.Columns, plan.Column{Name: confluentRowtime, Type: rowtime, Span: t.Def.Span})
	return append(slices.Clone(columns), catalog.Column{Name: confluentRowtime, Type: rowtime})
}

func (e env) buildScan(t *plan.Table, span source.Span) *plan.Node {
	scan := &plan.Scan{Table: t, Source: e.source(t, span), Columns: make([]plan.ScanColumn, len(t.Columns))}
	for i := range scan.Columns {
		scan.Columns[i].Column = i
	}
	if order := scan.Source.Metadata; len(t.Columns) > 0 && t.Columns[len(t.Columns)-1].Metadata != "" {
		slices.SortStableFunc(scan.Columns, func(a, b plan.ScanColumn) int {
			return slices.Index(order, t.Columns[a.Column].Metadata) - slices.Index(order, t.Columns[b.Column].Metadata)
		})
	}
	fields := make([]plan.Field, len(t.Columns))
	for i, c := range scan.Columns {
		column := &t.Columns[c.Column]
		fields[i] = plan.Field{Name: column.Name, Type: column.Type}
		// A connector's own metadata is never null. That of a format can be.
		if column.Metadata != "" && !strings.HasPrefix(column.Metadata, "value.") {
			fields[i].Type = column.Type.Required()
		}
	}
	return plan.New(scan, fields, span)
}

// source says how a table is read, as far as the assumptions go where the connector is not known.
func (e env) source(t *plan.Table, span source.Span) flink.Source {
	if t.Connector != nil && t.Connector.Source == nil {
		panic(plan.Invalid(span, "the %s connector cannot be read from", t.Connector.Name))
	}
	open := plan.SourcesPushDown | plan.SourcesUpdate
	guess := flink.Source{Changelog: flink.Insert, Scan: true, Lookup: true, Runtime: flink.Runtime{Steps: opaqueSource, Unmodelled: true}}
	if e.assume.Has(plan.SourcesPushDown) {
		guess.Pushes = flink.PushProjection | flink.PushFilter | flink.PushWatermark
	}
	if t.Connector != nil {
		if guess, open = t.Connector.Source(e.facts(t)), plan.SourcesUpdate; guess.Changelog != 0 {
			return guess
		}
		guess.Changelog = flink.Insert
	}
	if e.assume.Has(plan.SourcesUpdate) {
		guess.Changelog = flink.Retract
	}
	e.doubtTable(t, span, open)
	return guess
}

var opaqueSource = []flink.Step{{Name: "Source", State: "offsets"}}

func (e env) doubtTable(t *plan.Table, span source.Span, affects plan.Assumptions) {
	if t.Def == nil {
		e.doubt(plan.UndefinedTable, t.Name, span, affects)
		return
	}
	e.doubt(plan.UnknownConnector, cmp.Or(t.Def.Connector, t.Name), t.Def.Span, affects)
}

// buildComputed puts a table's columns in the order declared, and computes those that are not stored.
func (e env) buildComputed(scan *plan.Node, columns []catalog.Column, span source.Span) *plan.Node {
	s := e.scopeOf(newRelation(scan, ""))
	stored := plan.Refs(scan.Fields)
	exprs, fields := make([]*plan.Expr, len(columns)), make([]plan.Field, len(columns))
	for _, column := range columns {
		if column.Kind == catalog.Metadata {
			i := s.tables[0].find(column.Name)
			stored[i] = plan.NewCast(stored[i], e.version.Declared(column.Type), column.Span)
		}
	}
	for i := range columns {
		if column := &columns[i]; column.Kind == catalog.Computed {
			s.file, s.fields = column.File, fieldsOf(stored, scan.Fields)
			exprs[i] = s.expr(column.Expr).Inline(stored)
		} else {
			exprs[i] = stored[s.tables[0].find(column.Name)]
		}
		fields[i] = plan.Field{Name: columns[i].Name, Type: exprs[i].Type}
	}
	return plan.NewCalc(scan, exprs, fields, nil, span)
}

// fieldsOf returns the names with the types of the expressions.
func fieldsOf(exprs []*plan.Expr, names []plan.Field) []plan.Field {
	if slices.EqualFunc(exprs, names, func(e *plan.Expr, f plan.Field) bool { return e.Kind == plan.Ref }) {
		return names
	}
	fields := slices.Clone(names)
	for i, e := range exprs {
		fields[i].Type = e.Type
	}
	return fields
}

func (e env) buildWatermark(input *plan.Node, w *catalog.Watermark) *plan.Node {
	s := e.scopeOf(newRelation(input, ""))
	column := s.tables[0].find(w.Column)
	if column == plan.NoColumn {
		panic(plan.Invalid(w.Span, "the watermark is for %q, which is no column", w.Column))
	}
	return plan.NewWatermark(&plan.Watermark{Column: column, Expr: s.expr(w.Expr)}, w.Span, input)
}
