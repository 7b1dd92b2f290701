//go:build conformance

package rules

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const adviceTables = `
CREATE TABLE events (k BIGINT, g BIGINT, v STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka', 'format' = 'json');
CREATE TABLE changes (k BIGINT, g BIGINT, v STRING, PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'mysql-cdc');
CREATE TABLE upserts (k BIGINT, g BIGINT, v STRING, PRIMARY KEY (k) NOT ENFORCED)
  WITH ('connector' = 'upsert-kafka', 'key.format' = 'json', 'value.format' = 'json');
CREATE TABLE keyless (k BIGINT, g BIGINT, t TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL)
  WITH ('connector' = 'kafka', 'format' = 'debezium-json');
CREATE TABLE dim (g BIGINT, name STRING, PRIMARY KEY (g) NOT ENFORCED) WITH ('connector' = 'jdbc');
CREATE TABLE by_k (k BIGINT, g BIGINT, v STRING, PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'jdbc');
CREATE TABLE by_g (k BIGINT, g BIGINT, v STRING, PRIMARY KEY (g) NOT ENFORCED) WITH ('connector' = 'jdbc');
CREATE TABLE log (k BIGINT, g BIGINT, v STRING) WITH ('connector' = 'print');
`

// adviceJobs combines each input, varying step, consumer and sink. Every stage has the columns k, g and v.
func adviceJobs() []string {
	inputs := []string{
		"SELECT k, g, v FROM events",
		"SELECT k, g, v FROM changes",
		"SELECT k, g, v FROM upserts",
		"SELECT k, g, CAST(t AS STRING) AS v FROM keyless",
		"SELECT k, COUNT(*) AS g, MAX(v) AS v FROM events GROUP BY k",
	}
	steps := []string{
		"SELECT k, g, v FROM a",
		"SELECT k, g, v || CAST(NOW() AS STRING) AS v FROM a",
		"SELECT k, g, v FROM a WHERE v < UUID()",
		"SELECT p.k, p.g, d.name AS v FROM (SELECT *, PROCTIME() AS pt FROM a) p JOIN dim FOR SYSTEM_TIME AS OF p.pt d ON p.g = d.g",
	}
	consumers := []string{
		"SELECT k, g, v FROM b",
		"SELECT COUNT(*), g, MAX(v) FROM b GROUP BY g",
		"SELECT b.k, e.g, b.v FROM b JOIN events e ON b.k = e.k",
		"SELECT k, g, v FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY g ORDER BY k) AS n FROM b) WHERE n <= 3",
	}
	var jobs []string
	for _, a := range inputs {
		for _, b := range steps {
			for _, consumer := range consumers {
				for _, sink := range []string{"by_k", "by_g", "log"} {
					jobs = append(jobs, "CREATE VIEW a AS "+a+";\nCREATE VIEW b AS "+b+";\nINSERT INTO "+sink+" "+consumer+";\n")
				}
			}
		}
	}
	return jobs
}

// TestConformanceOfPlanAdvice holds nondeterministic-update to the warnings of EXPLAIN PLAN_ADVICE.
func TestConformanceOfPlanAdvice(t *testing.T) {
	jobs := adviceJobs()
	oracle := exec.Command("../tools/oracle/oracle", "explain")
	oracle.Env = append(os.Environ(), "FLINK=1.20")
	for _, sql := range jobs {
		path := filepath.Join(t.TempDir(), "job.sql")
		if err := os.WriteFile(path, []byte(adviceTables+sql), 0o644); err != nil {
			t.Fatal(err)
		}
		oracle.Args = append(oracle.Args, path)
	}
	out, err := oracle.Output()
	if err != nil {
		t.Fatal(err)
	}
	plans, warned := strings.Split(string(out), "== Abstract Syntax Tree ==")[1:], 0
	if len(plans) != len(jobs) {
		t.Fatalf("Flink explained %d of %d jobs", len(plans), len(jobs))
	}
	for i, sql := range jobs {
		want := strings.Contains(plans[i], "[WARNING]")
		side, found := standingFindings(adviceTables + sql)
		if got := findingOfRule(found, &nondeterministicUpdate) != nil; got != want || side.Graph == nil {
			t.Errorf("Flink warns: %v, flinklint warns: %v (%v)\n%s", want, got, side.Err, sql)
		}
		if want {
			warned++
		}
	}
	t.Logf("Flink warns of %d of %d jobs", warned, len(jobs))
}
