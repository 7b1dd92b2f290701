package main

import (
	"fmt"
	"io"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// showProgress keeps a count on the terminal once a run has taken a second, until stop erases it.
func showProgress(terminal io.Writer, progress func() (done, total int)) (stop func()) {
	quit, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for wait, shown := progressDelay, false; ; wait, shown = progressInterval, true {
			select {
			case <-time.After(wait):
				done, total := progress()
				fmt.Fprintf(terminal, "%schecked %d of %d files", eraseLine, done, total)
			case <-quit:
				if shown {
					fmt.Fprint(terminal, eraseLine)
				}
				return
			}
		}
	}()
	return func() {
		close(quit)
		<-stopped
	}
}
