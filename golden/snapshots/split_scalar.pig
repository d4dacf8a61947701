sales = LOAD 'sales.tsv' AS (shop:chararray, amount:double);
everything = GROUP sales ALL;
overall = FOREACH everything GENERATE AVG(sales.amount) AS mean;
SPLIT sales INTO high IF amount > overall.mean, low OTHERWISE;
STORE high INTO 'high';
STORE low INTO 'low';
