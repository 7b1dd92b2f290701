SET 'pipeline.name' = 'orders-to-kafka';

INSERT INTO orders SELECT order_id, user_id, shop_id, status, amount, ts FROM mysql_orders;
