CREATE TABLE checkouts (
  order_id BIGINT, user_id BIGINT, shop_id BIGINT, ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH ('connector' = 'kafka', 'topic' = 'checkouts', 'format' = 'json');

CREATE TABLE payments (
  order_id BIGINT, ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH ('connector' = 'kafka', 'topic' = 'payments', 'format' = 'json');

CREATE TABLE daily_buyers (
  shop_id BIGINT, dt STRING, buyers BIGINT,
  PRIMARY KEY (shop_id, dt) NOT ENFORCED
) WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://mysql/reports', 'table-name' = 'daily_buyers');

INSERT INTO daily_buyers
SELECT shop_id, dt, COUNT(DISTINCT user_id)
FROM (
  SELECT c.shop_id, c.user_id, DATE_FORMAT(c.ts, 'yyyy-MM-dd') AS dt
  FROM checkouts c
  JOIN payments p ON c.order_id = p.order_id AND p.ts BETWEEN c.ts AND c.ts + INTERVAL '1' HOUR
)
GROUP BY shop_id, dt;
