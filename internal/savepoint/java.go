package savepoint

import "strings"

// Flink stores data types and the kind of a snapshot in Java's object serialization format.
// This file reads that format into plain values; no class is loaded and nothing is run.

// javaObject is an instance of a class or an enum constant. Its methods accept nil.
type javaObject struct {
	// class is without its package.
	class    string
	constant string
	// fields holds an int64 for each primitive, and else a string, a *javaObject or nil.
	fields map[string]any
}

func (o *javaObject) object(name string) *javaObject { return javaField[*javaObject](o, name) }
func (o *javaObject) int(name string) int32          { return int32(javaField[int64](o, name)) }

func javaField[T any](o *javaObject, name string) (value T) {
	if o != nil {
		value, _ = o.fields[name].(T)
	}
	return value
}

type javaClass struct {
	name string
	// custom classes write data of their own after their fields.
	custom bool
	fields []javaMember
	super  *javaClass
}

type javaMember struct {
	code byte
	name string
}

// The constants of the stream's grammar.
const (
	javaHeader      = 0xaced0005
	javaFirstHandle = 0x7e0000

	tagNull      = 0x70
	tagReference = 0x71
	tagClassDesc = 0x72
	tagObject    = 0x73
	tagString    = 0x74
	tagArray     = 0x75
	tagClass     = 0x76
	tagBlock     = 0x77
	tagEndBlock  = 0x78
	tagLongBlock = 0x7a
	tagEnum      = 0x7e

	flagWriteMethod = 0x01
	flagBlockData   = 0x08

	maxJavaDepth     = 400
	maxJavaAncestors = 16
)

type javaStream struct {
	*cursor
	handles []any
	depth   int
}

// endOfBlock is the value that ends a class's own data.
type endOfBlock struct{}

// object reads one whole stream, which holds one object.
func (c *cursor) object() *javaObject {
	if header := c.number(4); header != javaHeader {
		c.corrupt("a Java object that starts with", header)
	}
	o, _ := (&javaStream{cursor: c}).value().(*javaObject)
	return o
}

func (s *javaStream) value() any {
	if s.depth++; s.depth > maxJavaDepth {
		s.corrupt("Java objects nested to depth", s.depth)
	}
	defer func() { s.depth-- }()
	switch tag := s.byte(); tag {
	case tagNull:
	case tagReference:
		return s.reference()
	case tagString:
		return remember(s, s.text())
	case tagClassDesc:
		return s.describeClass()
	case tagClass:
		return remember(s, s.class())
	case tagObject:
		return s.instance()
	case tagEnum:
		o := remember(s, &javaObject{class: s.class().name})
		o.constant, _ = s.value().(string)
		return o
	case tagArray:
		s.skipArray()
	case tagBlock:
		s.take(int(s.byte()))
	case tagLongBlock:
		s.bytes()
	case tagEndBlock:
		return endOfBlock{}
	default:
		s.corrupt("a Java object with tag", tag)
	}
	return nil
}

// remember gives the value the next handle, by which later parts of the stream refer to it.
func remember[T any](s *javaStream, value T) T {
	s.handles = append(s.handles, value)
	return value
}

func (s *javaStream) reference() any {
	handle := int(s.int()) - javaFirstHandle
	if handle < 0 || handle >= len(s.handles) {
		s.corrupt("a reference to Java object", handle)
		return nil
	}
	return s.handles[handle]
}

func (s *javaStream) class() *javaClass {
	if class, ok := s.value().(*javaClass); ok {
		return class
	}
	s.corrupt("a Java object whose class is", "missing")
	return new(javaClass)
}

func (s *javaStream) describeClass() *javaClass {
	name := s.text()
	class := remember(s, &javaClass{name: name})
	if !strings.HasPrefix(name, "[") {
		class.name = name[strings.LastIndexByte(name, '.')+1:]
	}
	s.long() // serialVersionUID
	class.custom = s.byte()&(flagWriteMethod|flagBlockData) != 0
	s.repeat(int(s.number(2)), func() {
		member := javaMember{code: s.byte(), name: s.text()}
		if primitiveSize(member.code) == 0 {
			s.value() // the member's class
		}
		class.fields = append(class.fields, member)
	})
	s.skipBlock()
	class.super, _ = s.value().(*javaClass)
	return class
}

func (s *javaStream) instance() *javaObject {
	class := s.class()
	o := remember(s, &javaObject{class: class.name, fields: map[string]any{}})
	s.readFields(o, class, 0)
	return o
}

func (s *javaStream) readFields(o *javaObject, class *javaClass, ancestors int) {
	if ancestors > maxJavaAncestors {
		s.corrupt("a Java class with ancestors numbering", ancestors)
	}
	if class == nil || s.err != nil {
		return
	}
	s.readFields(o, class.super, ancestors+1)
	for _, member := range class.fields {
		o.fields[member.name] = s.member(member.code)
	}
	if class.custom {
		s.skipBlock()
	}
}

func (s *javaStream) member(code byte) any {
	if size := primitiveSize(code); size > 0 {
		return int64(s.number(size))
	}
	return s.value()
}

func (s *javaStream) skipArray() {
	name := remember(s, s.class()).name // "[" and the code of its elements
	if len(name) < 2 {
		s.corrupt("a Java array of class", name)
	}
	s.each(func() { s.member(name[1]) })
}

func (s *javaStream) skipBlock() {
	for s.err == nil && s.value() != (endOfBlock{}) {
	}
}

func primitiveSize(code byte) int {
	switch code {
	case 'B', 'Z':
		return 1
	case 'C', 'S':
		return 2
	case 'I', 'F':
		return 4
	case 'J', 'D':
		return 8
	}
	return 0
}
