-- Revenue by shop and day, for the dashboard.
SET 'pipeline.name' = 'shop_revenue';
SET 'table.exec.state.ttl' = '36 h';

CREATE TABLE orders (
  order_id BIGINT NOT NULL,
  user_id BIGINT,
  shop_id INT,
  status STRING COMMENT 'created, paid or refunded',
  amount DECIMAL(12, 2),
  labels ARRAY<STRING>,
  ts TIMESTAMP(3),
  pt AS PROCTIME(),
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH (
  'connector' = 'kafka',
  'topic' = 'shop.orders',
  'properties.bootstrap.servers' = 'kafka:9092',
  'properties.group.id' = 'shop_revenue',
  'format' = 'json'
);

CREATE TABLE shops (
  shop_id INT,
  name VARCHAR(100),
  region STRING,
  PRIMARY KEY (shop_id) NOT ENFORCED
) WITH (
  'connector' = 'jdbc',
  'url' = 'jdbc:mysql://mysql:3306/shop',
  'table-name' = 'shops'
);

CREATE TEMPORARY VIEW latest AS
SELECT order_id, user_id, shop_id, status, amount, ts, pt
FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY order_id ORDER BY ts DESC) AS rn
  FROM orders
)
WHERE rn = 1;

INSERT INTO shop_revenue
SELECT
  o.shop_id,
  DATE_FORMAT(o.ts, 'yyyy-MM-dd') AS `day`,
  MAX(s.name) AS shop_name,
  COUNT(DISTINCT o.user_id) AS buyers,
  SUM(CASE WHEN o.status = 'paid' THEN o.amount ELSE 0 END) AS revenue,
  CAST(SUM(o.amount) FILTER (WHERE o.status = 'refunded') AS DOUBLE) AS refunds
FROM latest AS o
LEFT JOIN shops FOR SYSTEM_TIME AS OF o.pt AS s ON o.shop_id = s.shop_id
WHERE o.amount > 0 AND s.region IN ('north', 'south') AND o.user_id IS NOT NULL
GROUP BY o.shop_id, DATE_FORMAT(o.ts, 'yyyy-MM-dd');
