package datatype

import "slices"

// Equal reports whether t and u are the same in every respect.
func (t Type) Equal(u Type) bool {
	return t.Time == u.Time && t.Precision == u.Precision && alike(t, u, Type.Equal)
}

// EqualIgnoringNull is Equal, but for the nullability of t and u themselves.
func (t Type) EqualIgnoringNull(u Type) bool { return t.Required().Equal(u.Required()) }

// SameSerializer reports whether state saved as type a restores as type b. Flink does not look at
// time attributes there, nor at the precision of a TIME or an interval, but it does at the names
// of nested fields. Where either type [Type.HasOpaque], false means only "not known".
func SameSerializer(a, b Type) bool {
	return (a.Precision == b.Precision || a.Kind == Time || a.IsInterval()) && alike(a, b, SameSerializer)
}

func alike(a, b Type, same func(Type, Type) bool) bool {
	if a.Kind != b.Kind || a.NotNull != b.NotNull || a.madeNullable != b.madeNullable || a.Scale != b.Scale {
		return false
	}
	return a.parts == b.parts || a.Name() == b.Name() &&
		slices.EqualFunc(a.children(), b.children(), func(x, y Field) bool {
			return x.Name == y.Name && same(x.Type, y.Type)
		})
}
