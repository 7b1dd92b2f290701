// Package bench times the flinklint binary beside its peers and beside itself. It holds only tests,
// behind the build tag "bench". Run them with "make bench"; docs/performance.md explains the rows.
package bench
