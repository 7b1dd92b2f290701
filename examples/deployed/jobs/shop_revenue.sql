SET 'pipeline.name' = 'shop-revenue';
SET 'table.exec.state.ttl' = '90 d';

CREATE TABLE shop_revenue (
  shop_id BIGINT,
  user_id BIGINT,
  revenue DECIMAL(38, 2),
  PRIMARY KEY (shop_id, user_id) NOT ENFORCED
) WITH (
  'connector' = 'clickhouse',
  'url' = 'clickhouse://clickhouse:8123',
  'table-name' = 'shop_revenue'
);

INSERT INTO shop_revenue
SELECT shop_id, user_id, SUM(amount)
FROM orders
GROUP BY user_id, shop_id;
