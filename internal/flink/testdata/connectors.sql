-- Tables for the connectors whose jars are on Maven Central. connectors.json holds the "tables" that this prints:
--   REAL=kafka,jdbc,mysql-cdc JARS=':flink-sql-connector-postgres-cdc:3.5.0 org.apache.iceberg:iceberg-flink-runtime-1.20:1.10.1
--     org.apache.hadoop:hadoop-client:3.3.6' tools/oracle/oracle connectors internal/flink/testdata/connectors.sql
CREATE TABLE kafka (id INT) WITH ('connector' = 'kafka', 'format' = 'json');
CREATE TABLE debezium (id INT) WITH ('connector' = 'kafka', 'format' = 'debezium-json');
CREATE TABLE canal (id INT) WITH ('connector' = 'kafka', 'value.format' = 'canal-json');
CREATE TABLE maxwell (id INT) WITH ('connector' = 'kafka', 'format' = 'maxwell-json');
CREATE TABLE ogg (id INT) WITH ('connector' = 'kafka', 'format' = 'ogg-json');
CREATE TABLE upsert_kafka (id INT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'upsert-kafka');
CREATE TABLE jdbc (id INT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'jdbc');
CREATE TABLE mysql (id INT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'mysql-cdc');
CREATE TABLE mysql_appends (id INT PRIMARY KEY NOT ENFORCED)
WITH ('connector' = 'mysql-cdc', 'scan.read-changelog-as-append-only.enabled' = 'TRUE');
CREATE TABLE postgres (id INT PRIMARY KEY NOT ENFORCED) WITH (
  'connector' = 'postgres-cdc', 'hostname' = 'postgres.invalid', 'username' = 'u', 'password' = 'p',
  'database-name' = 'd', 'schema-name' = 's', 'table-name' = 't', 'slot.name' = 'x');
CREATE TABLE postgres_upserts WITH ('changelog-mode' = 'upsert') LIKE postgres;
CREATE TABLE files (id INT) WITH ('connector' = 'filesystem', 'path' = 'file:///tmp/flinklint-files', 'format' = 'csv');
CREATE TABLE changed_files WITH ('format' = 'debezium-json') LIKE files;
CREATE TABLE iceberg (id INT)
WITH ('connector' = 'iceberg', 'catalog-name' = 'lake', 'catalog-type' = 'hadoop', 'warehouse' = 'file:///tmp/flinklint-lake');
CREATE TABLE datagen (id INT) WITH ('connector' = 'datagen');
CREATE TABLE print (id INT) WITH ('connector' = 'print');
CREATE TABLE blackhole (id INT) WITH ('connector' = 'blackhole');
