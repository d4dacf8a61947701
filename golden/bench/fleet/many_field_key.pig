trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
g = GROUP trips BY (rider, zone, day);
r = FOREACH g GENERATE FLATTEN(group), SUM(trips.minutes);
STORE r INTO '$out';
