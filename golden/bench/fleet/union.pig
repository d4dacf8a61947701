trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
reviews = LOAD '$data/reviews.tsv' AS (id:long, language:chararray, stars:int, body:chararray);
a = FOREACH trips GENERATE id % 1000 AS bucket, minutes AS amount;
b = FOREACH reviews GENERATE id % 1000 AS bucket, stars AS amount;
u = UNION a, b;
g = GROUP u BY bucket;
r = FOREACH g GENERATE group, SUM(u.amount);
STORE r INTO '$out';
