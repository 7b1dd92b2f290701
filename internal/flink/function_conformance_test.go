//go:build conformance

package flink_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"flinklint/internal/flink"
	"flinklint/sqlparse"
)

var record = flag.Bool("record", false, "rewrite testdata/accumulators.txt with Flink's answers")

type oracleAnswer struct {
	Invalid   string
	Queries   [][][2]string
	Operators []struct{ States map[string]string }
}

func askOracle(t *testing.T, v flink.Version, verb string, scripts []string) []oracleAnswer {
	dir, args := t.TempDir(), []string{verb}
	for i, script := range scripts {
		args = append(args, filepath.Join(dir, fmt.Sprint(i, ".sql")))
		if err := os.WriteFile(args[i+1], []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	oracle := exec.Command("../../tools/oracle/oracle", args...)
	oracle.Env, oracle.Stderr = append(os.Environ(), "FLINK="+v.String()), os.Stderr
	out, err := oracle.Output()
	answers, lines := make([]oracleAnswer, len(scripts)), json.NewDecoder(bytes.NewReader(out))
	for i := 0; i < len(answers) && err == nil; i++ {
		err = lines.Decode(&answers[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

func TestConformanceOfRecordedTypes(t *testing.T) {
	for _, v := range []flink.Version{flink.V1_20, flink.V2_2} {
		script, lines := []string{readTestdata(t, "table.sql")}, [][]string{}
		for _, line := range recorded(t, "types.txt") {
			if _, accepted := recordedType(line, v); accepted {
				script, lines = append(script, queryOf(line[0])+";"), append(lines, line)
			}
		}
		answer := askOracle(t, v, "columns", []string{strings.Join(script, "\n")})[0]
		if len(answer.Queries) != len(lines) {
			t.Fatalf("Flink %s typed %d queries of %d: %s", v, len(answer.Queries), len(lines), answer.Invalid)
		}
		for i, line := range lines {
			if want, _ := recordedType(line, v); answer.Queries[i][0][1] != want {
				t.Errorf("on %s, %s is %s, and types.txt says %s", v, line[0], answer.Queries[i][0][1], want)
			}
		}
	}
}

func TestConformanceOfRecordedAccumulators(t *testing.T) {
	text, lines := readTestdata(t, "accumulators.txt"), recorded(t, "accumulators.txt")
	var scripts []string
	for _, line := range lines {
		scripts = append(scripts, aggregationJob(newTyper(t, flink.V2_2), line[0], line[1]))
	}
	for i, answer := range askOracle(t, flink.V2_2, "state", scripts) {
		got, line := answer.Invalid, lines[i]
		for _, operator := range answer.Operators {
			if operator.States["accState"] != "" {
				got = describeAggregation(operator.States)
			}
		}
		if got != line[2] && !*record {
			t.Errorf("%s, %s:\n got %s\nwant %s", line[1], line[0], got, line[2])
		}
		text = strings.Replace(text, strings.Join(line, "\t"), line[0]+"\t"+line[1]+"\t"+got, 1)
	}
	if *record {
		if err := os.WriteFile("testdata/accumulators.txt", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func describeAggregation(states map[string]string) string {
	for name := range states {
		if name != "accState" && !strings.HasPrefix(name, "agg0$") {
			delete(states, name)
		}
	}
	return describeStates(states)
}

// aggregationJob declares only the columns that the call reads.
func aggregationJob(y *typer, mode, call string) string {
	columns := "k INT, "
	for token := range sqlparse.Tokens(call) {
		if column, ok := y.columns[token.In(call)]; ok {
			columns += token.In(call) + " " + column.String() + ", "
		}
	}
	source, query := "id INT) WITH ('connector' = 'kafka', 'format' = 'json'", call+" AS x FROM t GROUP BY k"
	switch mode {
	case "retract":
		source = "id INT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'mysql-cdc'"
	case "over":
		columns += "rt TIMESTAMP(3), WATERMARK FOR rt AS rt, "
		query = call + " OVER (PARTITION BY k ORDER BY rt) AS x FROM t"
	}
	return "CREATE TABLE t (" + columns + source + ");\n" +
		"CREATE TABLE sink (x STRING) WITH ('connector' = 'blackhole');\n" +
		"INSERT INTO sink SELECT CAST(x AS STRING) FROM (SELECT " + query + ");\n"
}
