trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
slim = FOREACH trips GENERATE id, fare;
r = RANK slim BY fare DESC;
STORE r INTO '$out';
