package check

import (
	"path"
	"runtime"
	"strconv"
	"strings"
)

// panicSite names the innermost of our functions that is on the stack of the panic being recovered.
func panicSite() string {
	const ownFrames = 3 // runtime.Callers, panicSite and the deferred function
	var pcs [32]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(ownFrames, pcs[:])])
	for {
		frame, more := frames.Next()
		if !more || strings.HasPrefix(frame.Function, "flinklint/") {
			return path.Base(frame.Function) + ", " + path.Base(frame.File) + ":" + strconv.Itoa(frame.Line)
		}
	}
}
