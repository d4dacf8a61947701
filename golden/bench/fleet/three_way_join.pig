trips = LOAD '$data/trips.tsv' AS (id:long, driver:int, rider:chararray, zone:chararray, route:chararray, day:chararray, minutes:int, fare:double, tip:double);
drivers = LOAD '$data/drivers.tsv' AS (id:int, name:chararray, depot:int, rating:double);
depots = LOAD '$data/depots.tsv' AS (id:int, city:chararray, region:chararray);
a = JOIN trips BY driver, drivers BY id;
b = JOIN a BY depot, depots BY id;
g = GROUP b BY (region, day);
r = FOREACH g GENERATE FLATTEN(group), SUM(b.fare), MAX(b.rating);
STORE r INTO '$out';
