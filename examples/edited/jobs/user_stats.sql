SET 'pipeline.name' = 'user-stats';
SET 'table.exec.state.ttl' = '90 d';

CREATE TABLE user_stats (
  user_id BIGINT,
  dt STRING,
  order_count BIGINT,
  spent DECIMAL(38, 2),
  PRIMARY KEY (user_id, dt) NOT ENFORCED
) WITH (
  'connector' = 'clickhouse',
  'url' = 'clickhouse://clickhouse:8123',
  'table-name' = 'user_stats'
);

INSERT INTO user_stats
SELECT user_id, DATE_FORMAT(ts, 'yyyy-MM-dd'), COUNT(*), SUM(amount)
FROM orders
GROUP BY user_id, DATE_FORMAT(ts, 'yyyy-MM-dd');
