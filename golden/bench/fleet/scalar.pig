trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
everything = GROUP trips ALL;
usual = FOREACH everything GENERATE AVG(trips.minutes) AS minutes;
long_ones = FILTER trips BY minutes > 1.8 * usual.minutes;
r = FOREACH long_ones GENERATE id, rider, minutes;
STORE r INTO '$out';
