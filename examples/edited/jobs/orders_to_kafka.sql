SET 'pipeline.name' = 'orders-to-kafka';

insert into orders
select o.order_id, o.user_id, o.shop_id, o.status, o.amount, o.ts
from mysql_orders as o;
