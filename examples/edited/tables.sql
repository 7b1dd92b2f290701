-- The shop's orders, as MySQL's binlog has them.
CREATE TABLE mysql_orders (
  order_id BIGINT,
  user_id BIGINT,
  shop_id BIGINT,
  status STRING,
  amount DECIMAL(10, 2),
  ts TIMESTAMP(3),
  PRIMARY KEY (order_id) NOT ENFORCED
) WITH (
  'connector' = 'mysql-cdc',
  'hostname' = 'mysql',
  'username' = 'flink',
  'password' = '${MYSQL_PASSWORD}',
  'database-name' = 'shop',
  'table-name' = 'orders'
);

-- The same changes in Kafka, so that each job does not read the binlog for itself.
CREATE TABLE orders (
  order_id BIGINT,
  user_id BIGINT,
  shop_id BIGINT,
  status STRING,
  amount DECIMAL(10, 2),
  ts TIMESTAMP(3)
) WITH (
  'connector' = 'kafka',
  'topic' = 'shop.orders',
  'properties.bootstrap.servers' = 'kafka:9092',
  'scan.startup.mode' = 'earliest-offset',
  'format' = 'debezium-json'
);
