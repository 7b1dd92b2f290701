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
