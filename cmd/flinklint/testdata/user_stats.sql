SET 'table.exec.state.ttl' = '30 d';

CREATE TABLE orders (user_id BIGINT, amount BIGINT, ts TIMESTAMP(3))
WITH ('connector' = 'kafka', 'topic' = 'orders', 'format' = 'json', 'properties.ssl.key.password' = 'hunter2');

CREATE TABLE user_stats (user_id BIGINT, spent BIGINT)
WITH ('connector' = 'print');

INSERT INTO user_stats
SELECT user_id, SUM(amount)
FROM orders
GROUP BY user_id;
