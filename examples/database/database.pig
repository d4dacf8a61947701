-- Stores sales in a SQLite database, and loads the answer of a query back.
-- The driver is a dependency of this folder's own module.
REGISTER './examples/database/shop';
%default db shop.db

lines = LOAD 'examples/database/orders.csv' USING PigStorage(',') AS (customer:chararray, count:int, price:double);
sales = FOREACH lines GENERATE customer, count * price AS amount;
STORE sales INTO '$db' USING Replace();

large = LOAD '$db' USING Query('SELECT customer, SUM(amount) FROM sales GROUP BY customer HAVING SUM(amount) > 20');
best  = ORDER large BY amount DESC;
DUMP best;
