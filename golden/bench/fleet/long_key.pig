trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
g = GROUP trips BY route;
r = FOREACH g GENERATE group, COUNT_STAR(trips), AVG(trips.fare);
STORE r INTO '$out';
