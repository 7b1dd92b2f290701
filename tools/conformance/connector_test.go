package conformance

import (
	"fmt"
	"testing"
)

// TestConnectorsFromSource covers connectors that the oracle cannot run. The verdicts follow from their source code.
func TestConnectorsFromSource(t *testing.T) {
	const (
		script = `CREATE TABLE s (id BIGINT, u BIGINT, v INT, PRIMARY KEY (id) NOT ENFORCED) WITH ('connector' = 'mysql-cdc', 'table-name' = 's'%s);
CREATE TABLE k (u BIGINT, v INT, PRIMARY KEY (u) NOT ENFORCED) WITH ('connector' = %s);
INSERT INTO k SELECT u, SUM(v) FROM s GROUP BY u%s;`
		having = " HAVING SUM(v) IS NOT NULL"
		uids   = ", 'sink.operator-uid.suffix' = 'a'"
	)
	for _, edit := range []struct{ name, sink, addedToSource, addedToSink, addedToQuery, want string }{
		{name: "a sink with no state moves", sink: "'elasticsearch-7'", addedToQuery: having, want: "compatible"},
		{name: "a two-phase sink moves", sink: "'doris'", addedToQuery: having, want: "fails"},
		{name: "a lake sink moves", sink: "'paimon'", addedToQuery: having, want: "fails"},
		{name: "uids that were asked for stay", sink: "'paimon'" + uids, addedToQuery: having, want: "compatible"},
		{name: "built-in uids stay", sink: "'hudi'", addedToQuery: having, want: "compatible"},
		{name: "uids are added", sink: "'paimon'", addedToSink: uids, want: "fails"},
		{name: "a lake sink is rearranged", sink: "'paimon'", addedToSink: ", 'write-only' = 'true'", want: "unknown"},
		{name: "the CDC source is another", sink: "'jdbc'", addedToSource: ", 'scan.incremental.snapshot.enabled' = 'false'", want: "unknown"},
	} {
		old := fmt.Sprintf(script, "", edit.sink, "")
		edited := fmt.Sprintf(script, edit.addedToSource, edit.sink+edit.addedToSink, edit.addedToQuery)
		if got, findings := Verdict(old, edited, Setup{"1.20", "rocksdb"}); got != edit.want {
			t.Errorf("%s: got %s, want %s%s", edit.name, got, edit.want, findings)
		}
	}
}
