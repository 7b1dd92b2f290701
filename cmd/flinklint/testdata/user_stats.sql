SET 'table.exec.state.ttl' = '30 d';

CREATE TABLE orders (user_id BIGINT, amount BIGINT, ts TIMESTAMP(3))
WITH ('connector' = 'kafka', 'topic' = 'orders', 'format' = 'json');

CREATE TABLE user_stats (user_id BIGINT, spent BIGINT, PRIMARY KEY (user_id) NOT ENFORCED)
WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://db/shop', 'table-name' = 'user_stats', 'password' = 'hunter2');

INSERT INTO user_stats
SELECT user_id, SUM(amount)
FROM orders
GROUP BY user_id;
