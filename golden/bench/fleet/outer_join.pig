trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
drivers = LOAD '$data/drivers.tsv' AS (id:int, name:chararray, depot:int, rating:double);
j = JOIN trips BY driver FULL OUTER, drivers BY id;
r = FOREACH j GENERATE trips::id, name, depot, minutes;
STORE r INTO '$out';
