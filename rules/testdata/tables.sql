-- The tables that the examples on the rules' pages use without defining them.

CREATE TABLE orders (
  order_id BIGINT,
  user_id BIGINT,
  shop_id BIGINT,
  status STRING,
  amount DECIMAL(10, 2),
  ts TIMESTAMP(3),
  proc AS PROCTIME(),
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH ('connector' = 'kafka', 'topic' = 'orders', 'format' = 'json');

CREATE TABLE totals (
  user_id BIGINT,
  total DECIMAL(38, 2),
  PRIMARY KEY (user_id) NOT ENFORCED
) WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://db/shop', 'table-name' = 'totals');

CREATE TABLE refunds (
  order_id BIGINT,
  user_id BIGINT,
  refunded DECIMAL(10, 2)
) WITH ('connector' = 'kafka', 'topic' = 'refunds', 'format' = 'json');

CREATE TABLE totals_topic (
  user_id BIGINT,
  total DECIMAL(38, 2),
  PRIMARY KEY (user_id) NOT ENFORCED
) WITH ('connector' = 'upsert-kafka', 'topic' = 'totals', 'key.format' = 'json', 'value.format' = 'json');

CREATE TABLE payments (
  order_id BIGINT,
  paid DECIMAL(10, 2),
  created TIMESTAMP(3),
  ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH ('connector' = 'kafka', 'topic' = 'payments', 'format' = 'json');

CREATE TABLE customers (
  user_id BIGINT,
  shop_id BIGINT,
  name STRING,
  credit DECIMAL(10, 2),
  PRIMARY KEY (user_id) NOT ENFORCED
) WITH ('connector' = 'mysql-cdc', 'database-name' = 'shop', 'table-name' = 'customers');

CREATE TABLE discounts (
  shop_id BIGINT,
  rate DECIMAL(10, 2),
  ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts,
  PRIMARY KEY (shop_id) NOT ENFORCED
) WITH ('connector' = 'upsert-kafka', 'topic' = 'discounts', 'key.format' = 'json', 'value.format' = 'json');

CREATE TABLE regions (
  shop_id BIGINT,
  region STRING,
  PRIMARY KEY (shop_id) NOT ENFORCED
) WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://db/shop', 'table-name' = 'regions');

CREATE TABLE shop_counts (shop_id BIGINT, dt STRING, n BIGINT) WITH ('connector' = 'print');

CREATE TABLE discard (id BIGINT, text STRING) WITH ('connector' = 'blackhole');
