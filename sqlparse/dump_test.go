package sqlparse

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// dump prints a tree on one line, without spans and zero values.
func dump(value any) string {
	switch n := value.(type) {
	case Ident:
		return n.Name
	case Name:
		return n.String()
	case Option:
		return fmt.Sprintf("%q=%q", n.Key, n.Value)
	case *ColumnRef:
		return Name(*n).String()
	case *Symbol:
		return "#" + n.Name
	case *Literal:
		kinds := []string{"", "", "", "decimal:", "float:", "string:", "binary:", "date:", "time:", "timestamp:", "ltz:"}
		return kinds[n.Kind] + strings.Trim(fmt.Sprintf("%q", n.Value), `"`)
	case *Op:
		return "(" + n.Op + " " + strings.Trim(dump(n.Args), "[]") + ")"
	case *Call:
		return n.Func + "(" + strings.Trim(dump(n.Args), "[]") + ")" + fields(reflect.ValueOf(*n), "Name", "Func", "Args")
	case *DataType:
		return n.Name + fields(reflect.ValueOf(*n), "Name")
	case *SelectItem:
		return strings.TrimSuffix(dump(n.Expr)+" as "+n.Alias.Name, " as ")
	case *QueryStmt:
		return dump(n.Query)
	}
	switch v := reflect.Indirect(reflect.ValueOf(value)); v.Kind() {
	case reflect.Struct:
		return v.Type().Name() + fields(v)
	case reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			items[i] = dump(v.Index(i).Interface())
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(value)
}

func fields(v reflect.Value, omit ...string) string {
	var parts []string
	for field, value := range v.Fields() {
		absent := value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
		if strings.HasSuffix(field.Name, "Precision") || field.Name == "Scale" {
			absent = value.Int() < 0
		}
		if !absent && field.Type != reflect.TypeFor[Span]() && !slices.Contains(omit, field.Name) {
			parts = append(parts, field.Name+":"+dump(value.Interface()))
		}
	}
	if parts == nil {
		return ""
	}
	return "{" + strings.Join(parts, " ") + "}"
}
