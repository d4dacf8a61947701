trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
kept = FILTER trips BY route MATCHES '.*/(north|east)/[a-m]\\w+/.*';
r = FOREACH kept GENERATE id, REPLACE(route, '[0-9]+', '#');
STORE r INTO '$out';
