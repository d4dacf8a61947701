trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
g = GROUP trips BY driver;
sized = FOREACH g GENERATE group, trips.(id, minutes) AS rides, SUM(trips.minutes) AS total;
busy = FILTER sized BY total > 3000;
r = FOREACH busy GENERATE group, FLATTEN(rides), total;
STORE r INTO '$out';
