SET 'pipeline.name' = 'paid-orders';
SET 'table.exec.state.ttl' = '90 d';

CREATE TABLE paid_orders (
  shop_id BIGINT,
  order_count BIGINT,
  PRIMARY KEY (shop_id) NOT ENFORCED
) WITH (
  'connector' = 'clickhouse',
  'url' = 'clickhouse://clickhouse:8123',
  'table-name' = 'paid_orders'
);

INSERT INTO paid_orders
SELECT shop_id, COUNT(*)
FROM orders
WHERE status = 'PAID'
GROUP BY shop_id;
