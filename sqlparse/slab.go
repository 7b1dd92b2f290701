package sqlparse

// slab hands out the values of one type from shared chunks, which makes far
// fewer allocations than one for each node. Chunks start small, as most scripts are.
type slab[T any] struct {
	free  []T
	chunk int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.chunk = min(max(s.chunk+s.chunk/2, 8), 256)
		s.free = make([]T, max(n, s.chunk))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) new(value T) *T {
	node := &s.take(1)[0]
	*node = value
	return node
}

func (s *slab[T]) list(values ...T) []T {
	list := s.take(len(values))
	copy(list, values)
	return list
}

// slabs has a slab for each type that a typical script has many of.
type slabs struct {
	idents      slab[Ident]
	exprs       slab[Expr]
	columnRefs  slab[ColumnRef]
	literals    slab[Literal]
	ops         slab[Op]
	selectItems slab[SelectItem]
	columns     slab[Column]
	types       slab[DataType]
}
